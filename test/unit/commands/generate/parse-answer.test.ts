import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { describeEmptyAnswer, parseAnswer } from '../../../../src/commands/generate/parse-answer.ts';

const formatRule = (name) =>
  `  - name: ${name}\n    trigger:\n      any: [${name}]\n    examples:\n      fire: [use ${name}]\n      silent: [hello]\n`;
const RULE_FILE = `skills:\n${formatRule('helm')}${formatRule('kafka')}`;
const fence = (text) => `\`\`\`yaml\n${text}\`\`\`\n`;
const listValidNames = (answer) =>
  parseAnswer(answer)
    .filter(({ problems }) => problems.length === 0)
    .map(({ name }) => name);

test.each([
  ['a plain rule file', RULE_FILE],
  ['a BOM and CRLF', `\ufeff${RULE_FILE.replaceAll('\n', '\r\n')}`],
  ['a fence in prose', `Here are the rules:\n\n${fence(RULE_FILE)}\nNotes:\n- name: none needed`],
  ['prose with no fence', `Sure: here they are.\n${RULE_FILE}\nTell me: is that all?`],
  ['a bulleted list after it', `${RULE_FILE}\n- I kept the keywords short.\n`],
  ['an indented fence', `1. The rules:\n${fence(RULE_FILE).replace(/^(?=.)/gm, '   ')}`],
  ['a block for each rule', `${fence(formatRule('helm'))}and\n${fence(formatRule('kafka'))}`],
  ['an unrelated block', `\`\`\`sh\ncontext-skills test\n\`\`\`\n${fence(RULE_FILE)}`],
  ['concatenated answers', `skills:\n${formatRule('helm')}skills:\n${formatRule('kafka')}`],
  ['JSON', JSON.stringify(parse(RULE_FILE))],
  ['JSON in prose', `Result:\n${JSON.stringify(parse(RULE_FILE), null, 2)}\nDone.`],
])('reads %s', (_, answer) => {
  expect(listValidNames(answer)).toEqual(['helm', 'kafka']);
});

test('a syntax error invalidates only its own rule', () => {
  const answer = fence(
    `skills:\n${formatRule('helm')}  - name: broken\n    trigger: {any: ['a}\n${formatRule('kafka')}`,
  );
  expect(listValidNames(answer)).toEqual(['helm', 'kafka']);
  expect(parseAnswer(answer)[1]).toMatchObject({ name: 'broken', problems: [expect.stringContaining('invalid')] });
});

test.each([
  ['fenced YAML', fence(RULE_FILE)],
  ['JSON', JSON.stringify(parse(RULE_FILE), null, 2)],
])('keeps the complete rule of %s, wherever the next trigger is truncated', (_, answer) => {
  const start = answer.indexOf('kafka');
  for (let length = start; length < answer.indexOf('examples', start); length++) {
    expect(listValidNames(answer.slice(0, length)), answer.slice(0, length)).toEqual(['helm']);
  }
});

test('detects unfenced YAML that is truncated within a line', () => {
  expect(listValidNames(`skills:\n${formatRule('helm')}  - name: kafka\n    trigger:\n      any: kaf`)).toEqual([
    'helm',
  ]);
});

test('never throws', async () => {
  const fragments = fc.constantFrom(
    'skills:',
    '\n',
    '  ',
    '- ',
    'name: a',
    '```',
    '[',
    '{',
    '*a',
    '&a ',
    '"',
    ': ',
    '<<',
  );
  await fc.assert(
    fc.property(fc.array(fragments, { maxLength: 30 }), (parts) => Array.isArray(parseAnswer(parts.join('')))),
    { seed: 1, numRuns: 300 },
  );
});

test.each([
  ['skills:\n\t- name: a\n\t\ttrigger:\n\t\t\tany: b\n', 'indent with spaces'],
  ['```yaml\nskills:\n  - name:\u00a0a\n    trigger:\n      any: b\n```', 'no-break space'],
  ['I cannot help with that.', 'expected YAML with a `skills` list'],
])('describeEmptyAnswer names the cause in %j', (answer, expected) => {
  expect(describeEmptyAnswer(answer)).toContain(expected);
});
