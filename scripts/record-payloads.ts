// Prints one input of each kind that the installed Claude Code gives a hook, for test/fixtures/payloads.json.
import { MATCHERS } from '../src/hosts/claude/protocol.ts';
import { spawnClaude } from '../test/support/claude.ts';
import { createStandaloneSandbox } from '../test/support/sandbox.ts';

const sandbox = createStandaloneSandbox();
const log = sandbox.write(`${sandbox.root}/payloads.jsonl`, '');
const recorder = [{ hooks: [{ type: 'command', command: `(cat; echo) >> ${log}` }] }];
sandbox.write('.claude/settings.json', {
  hooks: Object.fromEntries(Object.keys(MATCHERS).map((event) => [event, recorder])),
});
sandbox.writeSkill('deploy');
const file_path = sandbox.write('src/a.ts', 'a\n');
const notebook_path = sandbox.write('a.ipynb', { cells: [], metadata: {}, nbformat: 4, nbformat_minor: 5 });

const claude = await spawnClaude(sandbox, {
  script: [
    { tool: 'Read', input: { file_path } },
    { tool: 'Edit', input: { file_path, old_string: 'a', new_string: 'b' } },
    { tool: 'Write', input: { file_path: `${sandbox.project}/src/b.ts`, content: 'b\n' } },
    { tool: 'Read', input: { file_path: notebook_path } },
    { tool: 'NotebookEdit', input: { notebook_path, new_source: '1', cell_type: 'code', edit_mode: 'insert' } },
    { tool: 'Bash', input: { command: 'echo hello' } },
    { tool: 'Skill', input: { skill: 'deploy' } },
    {
      tool: 'Agent',
      input: { description: 'look', prompt: 'look', subagent_type: 'general-purpose', run_in_background: false },
    },
    { tool: 'Read', input: { file_path } },
  ],
});
await claude.sendPrompt('hello');
await claude.sendPrompt('/compact');
await claude.end();

const payloads = new Map<string, unknown>();
for (const line of sandbox.read(log).replaceAll(sandbox.root, '').split('\n').filter(Boolean)) {
  const payload = JSON.parse(line.replaceAll(sandbox.root.replace(/[^a-zA-Z0-9]/g, '-'), ''));
  const name = [payload.hook_event_name, payload.tool_name ?? payload.source, payload.agent_id && 'subagent']
    .filter(Boolean)
    .join(' ');
  const isUsed = !/Agent|PreToolUse Skill|PostToolUse (?!Skill)/.test(name);
  if (isUsed && !payloads.has(name)) payloads.set(name, payload);
}
console.log(JSON.stringify(Object.fromEntries(payloads), null, 2));
sandbox.remove();
