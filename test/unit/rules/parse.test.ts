import { describe, expect, test } from 'vitest';
import { parseRuleFile } from '../../../src/rules/parse.ts';

const VALID_RULE = '  - name: good\n    trigger:\n      any: [fine]\n';
const createRuleFile = (bad) => `skills:\n  - name: bad\n${bad}\n${VALID_RULE}`;
const getKeywords = (text) => parseRuleFile(text).rules[0].triggers[0].any.map((keyword) => keyword.text);

describe('reports an invalid rule with its position, and loads the others', () => {
  test.each([
    ['    trigger:\n      requierd: git', '4:7', 'unknown key `requierd`', 'did you mean `required`?'],
    ['    trigger:\n      colour: git', '4:7', 'unknown key `colour`', 'the keys here are required, any'],
    ['    priority: high\n    trigger: {any: a}', '3:15', 'expected a number, found "high"', ''],
    ['    enabled: no', '3:14', 'expected true or false', ''],
    ['    description: nothing else', '2:5', 'no trigger', 'add `trigger`'],
    ['    trigger: git', '3:14', 'expected keys with values', 'required'],
    ['    trigger: {any: [a, ""]}', '3:24', 'would match everything', ''],
    ['    trigger: {any: "*"}', '3:20', 'would match everything', ''],
    ['    trigger: {any: []}', '3:14', 'would match everything', 'add required'],
    ['    trigger: {none: a}', '3:14', 'would match everything', 'add required'],
    ['    trigger: {exists: go.mod}', '3:14', 'would match everything', 'add required'],
    ['    trigger: {files: "!a/**"}', '3:14', 'only ! globs', 'add a glob'],
    ['    trigger: {files: a, commands: b}', '3:14', 'both `files` and `commands`', 'alternatives'],
    ['    enforce: true\n    trigger: {any: a}', '3:5', 'no tool call to deny', 'remove `enforce`'],
    ['    trigger: {any: a, scope: every}', '3:30', 'expected typed or all', ''],
    ['    trigger: {patterns: "(a"}', '3:25', 'Unterminated group', ''],
    ['    trigger: {patterns: "a*"}', '3:25', 'would match everything', ''],
    ['    trigger: {patterns: "a(?!b)"}', '3:25', 'look-ahead', ''],
    ["    trigger: {patterns: '[[:digit:]]+'}", '3:25', "JavaScript's syntax", ''],
    ["    trigger: {patterns: '\\Afoo'}", '3:25', "JavaScript's syntax", ''],
    ["    trigger: {patterns: '\\pL'}", '3:25', "JavaScript's syntax", ''],
    ["    trigger: {patterns: '(abcdefgh){999}'}", '3:25', 'too large', ''],
    ['    trigger:\n      patterns: issue #\\d+', '4:17', 'as a comment', 'single quotes'],
    ['    trigger:\n      required: a\n      any: #123', '5:', 'as a comment', 'single quotes'],
    ['    trigger: {commands: git push*}', '3:25', 'leave out the *', ''],
    ['    trigger: {commands: a && b}', '3:25', 'item of its own', ''],
    ['    priority: .inf\n    trigger: {any: a}', '3:15', 'finite', ''],
    ['    trigger: {files: ../a}', '3:22', 'project root', ''],
    ['    trigger:\n      files: *.ts', '4:14', 'leading *', 'quotes'],
    ['    trigger:\n      files:\n        - a/**\n        - !vendor/**', '6:', 'leading !', 'quotes'],
    ['    trigger:\n      any: commit, push', '4:12', 'comma', '[a, b]'],
    ['    trigger:\n      any: [テスト、レビュー]', '4:13', 'comma', 'plain commas'],
    ['    trigger:\n      any: helm|kube', '4:12', 'a bar', '[a, b]'],
    ['    trigger:\n      any: [“helm”]', '4:13', 'quotes or brackets', 'plain ones'],
    ['    trigger:\n      any: ［helm］', '4:12', 'quotes or brackets', 'plain ones'],
    ['    trigger:\n      any:\n        -helm\n        -kube', '5:9', 'a dash', 'a space after'],
    ['    trigger:\n      any:\n        -テスト', '5:9', 'a dash', 'a space after'],
    ['    trigger:\n      any:\n        - helm\n          - kube', '5:11', 'a dash', 'line the dashes up'],
    ['    trigger:\n      patterns: /helm/', '4:17', 'slashes', 'leave them out'],
    ["    trigger:\n      patterns: '/helm/i'", '4:17', 'slashes and the flags', ''],
    ['    trigger:\n      patterns: "\\bhelm\\b"', '4:17', 'backspace', ''],
    ['    trigger:\n    any: helm', '4:5', 'unknown key `any`', 'under `trigger`'],
    ['    trigger:\n      any: a\n      any: b', '5:7', 'appears twice', 'keep one'],
    ['    trigger:\n      any: [a: b]', '4:13', 'expected a keyword', 'quotes'],
    ['    trigger:\n    　　any: a', '4:5', 'unknown key', 'full-width'],
    ['    trigger:\n      any:　a', '4:7', 'expected keys', 'full-width'],
    ['    trigger:\n      any：a', '4:7', 'expected keys', 'full-width colon'],
    ['    trigger:\n      any: \ufffdR\ufffd~', '4:12', 'garbled', 'UTF-8'],
  ])('%j', (bad, position, message, fix) => {
    const { rules, problems } = parseRuleFile(createRuleFile(bad));
    expect(rules.map(({ name }) => name)).toEqual(['good']);
    expect(`${problems[0].line}:${problems[0].column}`).toContain(position);
    expect(problems[0].message).toContain(message);
    expect(problems[0].fix ?? '').toContain(fix);
  });

  test.each(['/deploy', 'a" now', 'a\nb', '<b>', ''])('the name %j', (name) => {
    const { rules, problems } = parseRuleFile(JSON.stringify({ skills: [{ name, trigger: { any: 'a' } }] }));
    expect([rules.length, problems.length > 0]).toEqual([0, true]);
  });

  test('ignores only the invalid option', () => {
    const { options, rules, problems } = parseRuleFile(
      `maxSkills: 0\nnotfy: false\nauto: true\nskills:\n${VALID_RULE}`,
    );
    expect(options).toEqual({ auto: true });
    expect(rules).toHaveLength(1);
    expect(problems.map(({ line }) => line)).toEqual([1, 2]);
  });
});

describe('reports the cause of an unusable file', () => {
  test.each([
    ['skills:\n\t- name: a', 'indent with spaces'],
    ['skills:\n  - name: a\n    trigger: {any: [a}', 'brackets'],
    ['skills:\n  - name: a\n    trigger:\n      patterns: "\\d+"', 'single quotes'],
    [`skills:\n${VALID_RULE}---\nskills: []`, 'remove this ---'],
    [new TextDecoder().decode(Buffer.from(`\ufeffskills:\n${VALID_RULE}`, 'utf16le')), 'UTF-8'],
    ['- name: a', 'skills'],
    [`\`\`\`yaml\nskills:\n${VALID_RULE}\`\`\``, 'code fence'],
  ])('%j', (text, cause) => {
    const { rules, problems } = parseRuleFile(text);
    expect(rules).toEqual([]);
    expect(problems[0].fix).toContain(cause);
  });

  test('exponential alias expansion', () => {
    const levels = Array.from(
      { length: 40 },
      (_, level) => `k${level + 1}: &a${level + 1} [*a${level}, *a${level}, *a${level}]`,
    );
    expect(parseRuleFile(['k0: &a0 [x]', ...levels].join('\n')).problems[0].message).toContain('aliases expand');
  });

  test('patterns that are too large together', () => {
    const skills = Array.from({ length: 5000 }, (_, index) => ({
      name: `s${index}`,
      trigger: { patterns: 'a{999}'.repeat(4) },
    }));
    expect(parseRuleFile(JSON.stringify({ skills })).problems[0].message).toContain('too large together');
  });

  test('excessive nesting', () => {
    expect(parseRuleFile(`skills: ${'['.repeat(50_000)}`).problems).toHaveLength(1);
  });
});

describe('formatting variants', () => {
  const clean = 'skills:\n  - name: a\n    trigger:\n      any: [git, プルリク]\n';
  test.each([
    ['CRLF', clean.replaceAll('\n', '\r\n')],
    ['CR', clean.replaceAll('\n', '\r')],
    ['a leading ---', `---\n${clean}`],
    ['a trailing ---', `---\n${clean}---\n`],
    ['blank lines of any space', clean.replaceAll('\n', '\n \t　\n\n')],
    ['a block list', clean.replace('[git, プルリク]', '\n        - git\n        - プルリク')],
    ['a full-width space in a list', clean.replace(', ', ',　')],
    ['a tab after the colon', clean.replace('any: ', 'any:\t')],
    ['one rule in position of a list', clean.replace('  - name', '    name')],
    ['an empty key', `${clean}      required:\n`],
  ])('%s', (_, text) => {
    expect(parseRuleFile(text).problems).toEqual([]);
    expect(getKeywords(text)).toEqual(['git', 'プルリク']);
  });

  test('keeps the source text of numeric and boolean keywords', () => {
    const typed = ['1.10', '0x1F', '007', '1e3', '404', 'true', 'null', '.inf'];
    expect(getKeywords(`skills:\n  - name: 2024\n    trigger:\n      any: [${typed.join(', ')}]`)).toEqual(typed);
  });

  test('quotes suppress lint rules, and command-line flags need no quotes', () => {
    const text = "skills:\n  - name: a\n    trigger:\n      any: ['a|b', 'a - b', '“a”', --force, -rf, a |> b]";
    expect(getKeywords(text)).toEqual(['a|b', 'a - b', '“a”', '--force', '-rf', 'a |> b']);
  });

  test.each(['', '# only a comment\n', 'skills:\n', 'skills: []', '---\n'])('%j is valid', (text) => {
    expect(parseRuleFile(text)).toEqual({ options: {}, rules: [], problems: [] });
  });

  test('many rules can share an anchor, and merge it', () => {
    const more = Array.from({ length: 500 }, (_, index) => `  - {name: s${index}, trigger: {<<: *t, none: b}}`);
    const { rules, problems } = parseRuleFile(['skills:', '  - {name: s, trigger: &t {any: a}}', ...more].join('\n'));
    expect(problems).toEqual([]);
    expect(rules[500].triggers[0]).toMatchObject({ any: [{ text: 'a' }], none: [{ text: 'b' }] });
  });
});
