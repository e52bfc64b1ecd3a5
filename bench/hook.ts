import type { Sandbox } from '../test/support/sandbox.ts';
import { createRules, getMatchingFile, PROMPTS } from './inputs.ts';
import {
  compareProcesses,
  createCacheRemover,
  createProject,
  createPromptFactory,
  HINT_MARKER,
  type ProcessCase,
} from './processes.ts';

export function measureHook(filter?: string): Promise<void> {
  const sandbox = createProject({ skills: createRules(50) }, 200);
  const patterned = createProject(
    {
      skills: createRules(50).map((rule, index) => ({
        ...rule,
        trigger: { patterns: `(fix|add|create).*?(item${index}|route${index})\\b` },
      })),
    },
    50,
  );
  const cold = createProject({ skills: createRules(50) }, 200);
  const large = createProject({ skills: createRules(1000) }, 200);
  return compareProcesses(
    'The command hook: 50 rules and 200 skills',
    [
      { label: 'silent', sandbox, input: createPromptFactory(PROMPTS.silent[0]), expectedText: '' },
      {
        label: 'silent, on a mention',
        sandbox,
        input: createPromptFactory('What was in the last commit?'),
        expectedText: '',
      },
      { label: 'firing, English', sandbox, input: createPromptFactory(PROMPTS.english[0]), expectedText: HINT_MARKER },
      {
        label: 'firing, Japanese',
        sandbox,
        input: createPromptFactory(PROMPTS.japanese[0]),
        expectedText: HINT_MARKER,
      },
      {
        label: 'needs the segmenter',
        sandbox,
        input: createPromptFactory('コンテストの画面のテストケースを追加して'),
        expectedText: HINT_MARKER,
      },
      {
        label: '50 patterns',
        sandbox: patterned,
        input: createPromptFactory('Please add the new item7 to the list'),
        expectedText: HINT_MARKER,
      },
      {
        label: 'a Read that matches nothing',
        sandbox,
        input: (payloads) => payloads.read('src/cart/total.ts'),
        expectedText: '',
      },
      {
        label: 'a command that matches nothing',
        sandbox,
        input: (payloads) => payloads.bash('cd web && npx vitest run'),
        expectedText: '',
      },
      {
        label: 'a Read that fires',
        sandbox,
        input: (payloads) => payloads.read(getMatchingFile(2)),
        expectedText: HINT_MARKER,
      },
      {
        label: 'firing, 1,000 rules',
        sandbox: large,
        input: createPromptFactory(PROMPTS.english[0]),
        expectedText: HINT_MARKER,
      },
      {
        label: 'firing, cold cache',
        sandbox: cold,
        input: createPromptFactory(PROMPTS.english[0]),
        expectedText: HINT_MARKER,
        before: createCacheRemover(cold),
      },
    ],
    40,
    filter,
  );
}

export function measureAuto(filter?: string): Promise<void> {
  const cases = [200, 2000].flatMap((count): ProcessCase[] => {
    const create = (): Sandbox => createProject({ auto: true }, count);
    const [warm, edited, cold] = [create(), create(), create()];
    for (const sandbox of [warm, edited, cold])
      sandbox.writeSkill('pdf-forms', 'description: Fill in PDF forms, and extract tables from PDF documents.');
    const input = createPromptFactory('Extract the tables from this PDF document and fill in the PDF form');
    return [
      { label: `${count} skills, warm index`, sandbox: warm, input, expectedText: HINT_MARKER },
      {
        label: `${count} skills, rebuild after an edit`,
        sandbox: edited,
        input,
        expectedText: HINT_MARKER,
        before: () => edited.writeSkill('skill-0'),
      },
      {
        label: `${count} skills, cold cache`,
        sandbox: cold,
        input,
        expectedText: HINT_MARKER,
        before: createCacheRemover(cold),
      },
    ];
  });
  return compareProcesses('The command hook with auto', cases, 10, filter);
}
