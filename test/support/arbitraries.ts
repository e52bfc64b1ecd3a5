import * as fc from 'fast-check';

export const KEYWORDS = ['commit', 'test', 'git*', 'c++', 'pull request', 'テスト', 'ログ', '部署', 'constructor'];
const FILLER = [
  "don't",
  'please',
  'the',
  '.',
  '?',
  ',',
  '\n',
  '"',
  '`',
  '<a>',
  'しないで',
  'して',
  'src/a.ts',
  '@b.sql',
  'https://a.example/test',
  'github',
];
export const prompts = fc
  .array(fc.oneof({ weight: 8, arbitrary: fc.constantFrom(...KEYWORDS, ...FILLER) }, fc.string({ unit: 'binary' })), {
    maxLength: 12,
    size: 'max',
  })
  .map((words) => words.join(' '));
const keywords = fc.subarray(KEYWORDS, { minLength: 1 });
const triggers = fc.oneof(
  fc.record(
    { any: keywords, none: fc.constantFrom(...KEYWORDS), exists: fc.constant('.git') },
    { requiredKeys: ['any'] },
  ),
  fc.record({ asks: keywords }),
  fc.record({ required: fc.constantFrom(...KEYWORDS) }),
  fc.record({ patterns: fc.constantFrom('com+it', 'p.*t', '(te|st)+') }),
  fc.record({ files: fc.constantFrom('*.ts', '**/*.sql') }),
);
export const ruleLists = fc
  .array(
    fc.record({ trigger: triggers, priority: fc.nat(2), group: fc.constant('g') }, { requiredKeys: ['trigger'] }),
    { minLength: 1, maxLength: 5 },
  )
  .map((rules) => rules.map((rule, index) => ({ name: `s${index}`, external: true, ...rule })));
