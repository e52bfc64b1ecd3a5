import type { RuleInput } from '../src/rules/input.ts';
import { HOOK } from '../test/support/sandbox.ts';
import { createProse, createRules, PROMPTS, repeatToLength } from './inputs.ts';
import { compareProcesses, createProject, createPromptFactory, HINT_MARKER, type ProcessCase } from './processes.ts';

const FEATURE_RULES: RuleInput[] = [
  { name: 'skill-50', trigger: { files: '**/*.tsx', content: 'useQuery\\(' } },
  { name: 'skill-51', preload: true, trigger: { asks: 'migrate' } },
  { name: 'skill-52', trigger: { commands: 'gh pr create' } },
  { name: 'skill-53', trigger: { tools: 'mcp__figma__*' } },
];

const HOSTS = {
  codex: { eventName: 'UserPromptSubmit', skillDirectory: '.agents' },
  copilot: { eventName: 'UserPromptSubmit', skillDirectory: '.agents' },
  gemini: { eventName: 'BeforeAgent', skillDirectory: '.agents' },
};

/** Each feature of the command hook, on a small and a large input. */
export function measureFeatures(filter?: string): Promise<void> {
  const sandbox = createProject({ skills: [...createRules(50), ...FEATURE_RULES] }, 54);
  const createCase = (label: string, input: ProcessCase['input'], expectedText = HINT_MARKER): ProcessCase => ({
    label,
    sandbox,
    input,
    expectedText,
  });

  function createContentCase(size: string, length: number): ProcessCase {
    const path = sandbox.write(
      `src/${length}.tsx`,
      `${repeatToLength(length, 'const total = useMemo(sum);\n')}useQuery(key);`,
    );
    return createCase(`content, in a file of ${size}`, (payloads) => payloads.read(path));
  }

  function createReplyCase(size: string, replyCount: number): ProcessCase {
    const content = [{ type: 'text', text: `${createProse(2000)}\nShall I commit this?` }];
    const line = `${JSON.stringify({ type: 'assistant', message: { content } })}\n`;
    const path = sandbox.write(`${sandbox.tmp}/${replyCount}.jsonl`, line.repeat(replyCount));
    return createCase(`"yes", with a transcript of ${size}`, (payloads) =>
      payloads.prompt('yes', { transcript_path: path }),
    );
  }

  function createShellCase(size: string, length: number): ProcessCase {
    const script = `${repeatToLength(length, 'cd "$DIR" && sed -i s/a/b/ src/a.ts 2>&1 | tail -3\n')}gh pr create --fill`;
    return createCase(`a shell script of ${size}`, (payloads) => payloads.bash(script));
  }

  const hostCases = Object.entries(HOSTS).flatMap(([host, { eventName, skillDirectory }]) => {
    sandbox.writeSkill('skill-0', undefined, `${sandbox.project}/${skillDirectory}`);
    const createHostCase = (label: string, prompt = '', expectedText = ''): ProcessCase => ({
      ...createCase(
        `${host}, ${label}`,
        (payloads) => payloads.prompt(prompt, { hook_event_name: eventName }),
        expectedText,
      ),
      args: [HOOK, '--host', host, 'project'],
    });
    return [createHostCase('silent', PROMPTS.silent[0]), createHostCase('firing', PROMPTS.english[0], 'skill-0')];
  });

  const cases = [
    createContentCase('1 KB', 1000),
    createContentCase('200 KB', 200_000),
    createCase('preload', createPromptFactory('Migrate the orders table'), 'skill-51'),
    createReplyCase('2 KB', 1),
    createReplyCase('20 MB', 10_000),
    createCase('by name', createPromptFactory('Then use the skill-30 skill')),
    createCase(
      'by name, after 100 KB',
      createPromptFactory(`${createProse(1e5)}\nThen use the skill-30 skill`),
      'skill-30',
    ),
    createShellCase('two lines', 1),
    createShellCase('90 KB', 90_000),
    createCase('an MCP tool', (payloads) => payloads.bash('', { tool_name: 'mcp__figma__get_file' })),
    ...hostCases,
  ];
  return compareProcesses('The command hook by feature: 54 rules', cases, 15, filter);
}
