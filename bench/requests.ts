import { spawnClaude } from '../test/support/claude.ts';
import { createStandaloneSandbox } from '../test/support/sandbox.ts';
import type { Step } from '../test/support/scripted-api.ts';
import { printTable } from './measure.ts';
import { COMMAND_HOOK, type Mode, PLUGIN } from './modes.ts';

const SKILL_TEXT = 'Name each migration after its table.';
const LOAD_SKILL: Step = { tool: 'Skill', input: { skill: 'db' } };

const CASES: { label: string; prompt: string; steps: Step[] }[] = [
  { label: 'a keyword in the prompt', prompt: 'Migrate the orders table', steps: [] },
  { label: 'a Read of a matching file', prompt: 'Go on', steps: [{ tool: 'Read', input: { file_path: 'old.sql' } }] },
  {
    label: 'a Write that `enforce` denies',
    prompt: 'Go on',
    steps: [{ tool: 'Write', input: { file_path: 'new.sql', content: '' } }],
  },
];

/** Which API request of a turn is the first to contain the skill's text, with a model that follows every hint at once. */
export async function measureRequests(): Promise<void> {
  const rows: string[][] = [];
  for (const mode of [COMMAND_HOOK, PLUGIN]) {
    for (const { label, prompt, steps } of CASES) {
      const counts = [
        await countRequests(mode, false, prompt, [...steps, LOAD_SKILL]),
        await countRequests(mode, true, prompt, steps),
      ];
      rows.push([`${mode.label}, ${label}`, ...counts.map(String)]);
    }
  }
  printTable("API requests until the skill's text is in context", ['Trigger', 'Without preload', 'With preload'], rows);
}

async function countRequests(mode: Mode, preload: boolean, prompt: string, script: Step[]): Promise<number> {
  await using cleanup = new AsyncDisposableStack();
  const sandbox = createStandaloneSandbox();
  cleanup.defer(sandbox.remove);
  // The personal layer is trusted in every mode, which `preload` requires.
  const trigger = [{ asks: 'migrate' }, { files: '*.sql' }];
  sandbox.writeRules({ skills: [{ name: 'db', enforce: true, preload, trigger }] }, sandbox.config);
  sandbox.write('.claude/skills/db/SKILL.md', `---\ndescription: Migrations.\n---\n${SKILL_TEXT}\n`);
  sandbox.write('old.sql', 'select 1;');
  const conversation = await spawnClaude(sandbox, await mode.install(sandbox, 1));
  cleanup.defer(conversation.end);
  const { sent } = await conversation.sendPrompt(prompt, script);
  const index = conversation.api.requests.findIndex((request) => JSON.stringify(request).includes(SKILL_TEXT));
  if (index < 0 || !(preload || sent.includes('skill="db"')))
    throw new Error(`${mode.label}: unexpected context for "${prompt}"`);
  return index + 1;
}
