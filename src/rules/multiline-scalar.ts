import type { Scalar } from 'yaml';
import { compileRules } from './compile.ts';
import type { KeyPath, ValidationIssue } from './rule.ts';
import { lintPlainScalar, REGEX_KEYS } from './yaml-lint.ts';

/**
 * Converts a scalar under a trigger `key` that accepts a list. A `|` block is one item per line. Any other value that
 * spans several lines is ambiguous, so it stays one item and adds a warning to `issues`.
 */
export function convertListScalar(
  scalar: Scalar,
  key: string,
  path: KeyPath,
  issues: ValidationIssue[],
): string | string[] {
  const { source = '', type, srcToken } = scalar;
  const lines = (srcToken && 'source' in srcToken ? srcToken.source : source)
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
  const isBlock = type === 'BLOCK_LITERAL' || type === 'BLOCK_FOLDED';
  const isSplittable = type === 'BLOCK_LITERAL' && !REGEX_KEYS.includes(key) && path.at(-1) === key;
  if (isSplittable && lines.length > 1 && areValidItems(key, lines)) return lines;
  // Quotes mark a wrapped phrase as one value. In a pattern, the inserted space is easy to miss even then.
  const isExplicit = type === 'QUOTE_DOUBLE' || (type === 'QUOTE_SINGLE' && !REGEX_KEYS.includes(key));
  if (lines.length > 1 && !isExplicit) {
    const message = `these ${lines.length} lines are read as one value of \`${key}\``;
    const fix = 'write a list with "- " before each value, or put a single value on one line';
    issues.push({ path, message, fix, isWarning: true });
  } else if (isBlock) {
    const lintIssue = lintPlainScalar(key, lines[0] ?? '');
    if (lintIssue) issues.push({ path, ...lintIssue, isWarning: true });
  }
  if (!isBlock || !REGEX_KEYS.includes(key)) return source;
  // The final line break of a block is not part of the pattern. Removing it must not invalidate the rule.
  const pattern = source.replace(/\n+$/, '');
  return areValidItems(key, [pattern]) ? pattern : source;
}

function areValidItems(key: string, lines: string[]): boolean {
  if (lines.some((line) => /^(- |[#'"])/.test(line) || lintPlainScalar(key, line))) return false;
  const { rules } = compileRules({ skills: { name: 'probe', trigger: { any: 'probe', [key]: lines } } });
  return rules.length > 0;
}
