import { createProse, createRules, PROMPTS, repeatToLength } from './inputs.ts';
import {
  compareProcesses,
  createCacheRemover,
  createProject,
  createPromptFactory,
  HINT_MARKER,
  type ProcessCase,
} from './processes.ts';

export function measureSizes(filter?: string): Promise<void> {
  const sandbox = createProject({ skills: createRules(50) }, 5);
  const shapes = {
    prose: createProse(1e5),
    words: 'some plain words to test with ',
    quotes: '"test it" 「テスト ',
    'unclosed tags': '<a><pasted_content> test ',
    'path pieces': 'src/test/a.ts ../b/ ',
    'different paths': 'packages/web/test/######.ts\n',
    katakana: 'コンテストマージン',
    negations: "don't test it, ",
  };
  const prompts = Object.entries(shapes).flatMap(([shape, unit]) =>
    [0.1, 1, 8].map(
      (megabytes): ProcessCase => ({
        label: `${megabytes} MB of ${shape}`,
        sandbox,
        input: createPromptFactory(
          `Commit this.\n${repeatToLength(megabytes * 1e6, unit).replace(/#{6}/g, (_, at) => at.toString(36).padStart(6, 'a'))}`,
        ),
        expectedText: HINT_MARKER,
      }),
    ),
  );
  const ruleCounts = [1000, 10_000].flatMap((count): ProcessCase[] => {
    const file = { skills: createRules(count).map(({ description, ...rule }) => rule) };
    const [warm, cold] = [createProject(file, 5), createProject(file, 5)];
    return [
      {
        label: `${count} rules`,
        sandbox: warm,
        input: createPromptFactory(PROMPTS.english[0]),
        expectedText: HINT_MARKER,
      },
      {
        label: `${count} rules, cold cache`,
        sandbox: cold,
        input: createPromptFactory(PROMPTS.english[0]),
        expectedText: HINT_MARKER,
        before: createCacheRemover(cold),
      },
    ];
  });
  const refused = {
    label: '9 MB, refused',
    sandbox,
    input: createPromptFactory(repeatToLength(9e6, shapes.words)),
    expectedText: 'over the limit',
  };
  return compareProcesses('Large input: 50 rules unless stated', [...prompts, refused, ...ruleCounts], 7, filter);
}
