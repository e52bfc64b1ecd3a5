import { expect, test } from 'vitest';
import { parseRuleFile } from '../../../src/rules/parse.ts';

function parseTrigger(yaml) {
  const { rules, problems } = parseRuleFile(`skills:\n  - name: a\n    trigger:\n${yaml.replace(/^/gm, '      ')}\n`);
  return { trigger: rules[0].triggers[0], messages: problems.map(({ message }) => message) };
}

test.each([
  ['any', '|\n  helm\n\n  pull request', ['helm', 'pull request']],
  ['files', '|\n  *.ts\n  db/**', ['*.ts', 'db/**']],
  ['commands', '|\n  git push\n  npm test', ['git push', 'npm test']],
  ['patterns', '>\n  drop\\s+table', ['drop\\s+table']],
  ['any', "'pull\n  request'", ['pull request']],
  [
    'any',
    "['*args', 'select * from', 'count(*)', 'git*', c++, '$HOME', 'why?']",
    ['*args', 'select * from', 'count(*)', 'git*', 'c++', '$HOME', 'why?'],
  ],
])('loads %s: %j without a diagnostic', (key, value, expected) => {
  const { trigger, messages } = parseTrigger(`${key}: ${value}`);
  expect(messages).toEqual([]);
  expect(trigger[key].map((item) => item.text ?? item)).toEqual(expected);
});

test.each([
  ['any:\n  helm\n  kube', 'one value'],
  ['any: [\n  helm\n  kube\n ]', 'one value'],
  ['any: |\n  helm, kube', 'a comma'],
  ['any: a\ncommands: |\n  git push*\n  npm test', 'one value'],
  ['any: >\n  helm\n  kube', 'one value'],
  ['any: |\n  - helm\n  - kube', 'one value'],
  ['patterns: >\n  helm|\n  kube', 'one value'],
  ['patterns: |\n  helm\n  kube', 'one value'],
  ...['**Model', '*.ts', 'de*oy', 'deploy**', 'deploy.*', 'colou?r', '\\bgit\\b', '(a|b)'].map((keyword) => [
    `any: '${keyword}'`,
    'matched literally',
  ]),
])('reports %j and keeps every condition of the rule', (yaml, message) => {
  const { trigger, messages } = parseTrigger(`required: go\n${yaml}`);
  expect(messages).toEqual([expect.stringContaining(message)]);
  expect([trigger.required.length, (trigger.any ?? trigger.patterns).length]).toEqual([1, 1]);
});
