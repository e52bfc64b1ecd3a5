// Lint rules for plain scalars that are valid YAML but probably a mistake. Quoting a value suppresses them.

interface YamlLintRule {
  keys: string[];
  pattern: RegExp;
  message: string;
  fix: string;
}

const KEYWORD_KEYS = ['required', 'any', 'none', 'asks'];
export const LIST_KEYS: string[] = [...KEYWORD_KEYS, 'files', 'exists', 'commands', 'tools'];
export const REGEX_KEYS: string[] = ['patterns', 'content'];

const LINT_RULES: YamlLintRule[] = [
  {
    // In a command's arguments a comma is valid.
    keys: [...KEYWORD_KEYS, 'files', 'exists', 'tools'],
    pattern: /(?<!\d)[,、，]|[,、，](?!\d)/,
    message: 'a comma here does not separate values',
    fix: 'write a list as [a, b], with plain commas, or put one phrase in quotes',
  },
  {
    keys: KEYWORD_KEYS,
    pattern: /[^|\s] ?\| ?[^|\s>]/,
    message: 'a bar here does not separate keywords',
    fix: 'write a list as [a, b], or put one phrase in quotes',
  },
  {
    keys: LIST_KEYS,
    pattern: /^[“‘＂＇「［].*[”’＂＇」］]$/,
    message: 'these quotes or brackets would be part of the value',
    fix: 'use plain ones',
  },
  {
    keys: LIST_KEYS,
    pattern: /^-[^\s-]\S* -|^-[^ -~]|^-[a-z]{3}| - \S/,
    message: 'a dash here does not begin a list item',
    fix: 'line the dashes up, each with a space after it, or put the value in quotes',
  },
  {
    keys: REGEX_KEYS,
    pattern: /^\/.+\/[gimsu]{0,2}$/,
    message: 'these slashes would be part of the pattern',
    fix: 'leave them out, or put the pattern in single quotes if they belong to it',
  },
];

export function lintPlainScalar(key: string, value: string): Omit<YamlLintRule, 'keys' | 'pattern'> | undefined {
  // Commas inside a glob's braces are valid.
  const text = value.replace(/\{[^{}]*\}/g, '');
  const rule = LINT_RULES.find(({ keys, pattern }) => keys.includes(key) && pattern.test(text));
  return rule && { message: rule.message, fix: rule.fix };
}
