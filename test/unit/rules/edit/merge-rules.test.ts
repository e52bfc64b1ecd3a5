import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { mergeRules } from '../../../../src/rules/edit/merge-rules.ts';
import { parseRuleFile } from '../../../../src/rules/parse.ts';

const RULES = [{ name: 'new', trigger: { any: ['word'] } }];
const NEW_RULE = '  - name: new\n    trigger:\n      any: [word]\n';
const EXISTING_RULE = '  - {name: old,   trigger: {any: 1.10}} # mine\n';
const STARTER_FILE = readFileSync('config/context-skills.yml', 'utf8');
const removeIndentation = (text) => text.replace(/^ {2}/gm, '');

const CASES = [
  ['an empty file', '', `skills:\n${NEW_RULE}`],
  ['only comments', '---\n# mine', `---\n# mine\nskills:\n${NEW_RULE}`],
  ['only options', 'auto: true\n', `auto: true\nskills:\n${NEW_RULE}`],
  ['the starter file', STARTER_FILE, `${STARTER_FILE}\n${NEW_RULE}`],
  ['a bare key', 'skills:', `skills:\n${NEW_RULE}`],
  ['an empty list', 'skills: [] # none\nauto: true\n', `skills: # none\n${NEW_RULE}auto: true\n`],
  ['a null', 'skills: ~\n', `skills:\n${NEW_RULE}`],
  [
    'a list',
    `skills:\n${EXISTING_RULE}  # more\n\n# next\nauto: true`,
    `skills:\n${EXISTING_RULE}  # more\n\n${NEW_RULE}\n# next\nauto: true`,
  ],
  [
    'a list that is not indented',
    removeIndentation(`skills:\n${EXISTING_RULE}`),
    removeIndentation(`skills:\n${EXISTING_RULE}\n${NEW_RULE}`),
  ],
  ['a file with an end marker', `skills:\n${EXISTING_RULE}...\n`, `skills:\n${EXISTING_RULE}\n${NEW_RULE}...\n`],
  ['a file with a closing ---', `skills:\n${EXISTING_RULE}---\n`, `skills:\n${EXISTING_RULE}\n${NEW_RULE}---\n`],
  [
    'a file with a full-width blank line',
    `skills:\n　\n${EXISTING_RULE}`,
    `skills:\n　\n${EXISTING_RULE}\n${NEW_RULE}`,
  ],
];

test.each(CASES)('appends the rule to %s, and is idempotent', (_, input, expected) => {
  expect(mergeRules(input, RULES).text).toBe(expected);
  expect(parseRuleFile(expected).problems).toEqual([]);
  expect(mergeRules(expected, RULES)).toEqual({ text: expected, added: [], kept: ['new'] });
});

test.each(CASES.filter(([, input]) => input.includes('\n')))('keeps a BOM and CRLF in %s', (_, input, expected) => {
  const addBomAndCrlf = (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`;
  expect(mergeRules(addBomAndCrlf(input), RULES).text).toBe(addBomAndCrlf(expected));
});

test.each(['{}', '{"auto": true}', '{"skills": []}', 'skills: [{name: old, enabled: false},]'])(
  'appends the rule to the flow collection in %s',
  (text) => {
    const { rules, problems } = parseRuleFile(mergeRules(text, RULES).text);
    expect(rules.at(-1).name).toBe('new');
    expect(problems).toEqual([]);
  },
);

test('keeps a rule of the same name, even an invalid one', () => {
  expect(mergeRules('skills:\n  - name: new\n', RULES).kept).toEqual(['new']);
});

test('sets maxSkills only in a file that has neither maxSkills nor rules', () => {
  const getMergedMaxSkills = (text) => parseRuleFile(mergeRules(text, RULES, 5).text).options.maxSkills;
  expect(['', STARTER_FILE, 'maxSkills: 1\n', `skills:\n${EXISTING_RULE}`].map(getMergedMaxSkills)).toEqual([
    5,
    5,
    1,
    undefined,
  ]);
});

test.each(['skills: [', '- a list\n', 'skills: text\n', 'skills:\n  name: old\n', '# \ufffd\n'])(
  'throws on %j',
  (text) => {
    expect(() => mergeRules(text, RULES)).toThrow();
  },
);
