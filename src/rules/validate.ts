import * as v from 'valibot';
import { findClosestWord } from '../util/spelling.ts';
import { truncateText } from '../util/strings.ts';
import type { KeyPath, ValidationIssue } from './rule.ts';
import { ruleFileSchema, TRIGGER_KEYS } from './schema.ts';

/** Returns every schema violation in `value`. */
export function validateSchema(value: unknown): ValidationIssue[] {
  return (v.safeParse(ruleFileSchema, value).issues ?? []).map(convertIssue);
}

function convertIssue(issue: v.BaseIssue<unknown>): ValidationIssue {
  const path = (issue.path ?? []).map(({ key }) => key) as KeyPath;
  if (issue.type !== 'strict_object' && issue.type !== 'never') {
    const found = issue.kind === 'schema' ? `, found ${describeValue(issue.input)}` : '';
    const fix =
      issue.type === 'string' && typeof issue.input === 'object' ? 'put text that has a colon in quotes' : undefined;
    return { path, message: issue.message + found, fix };
  }
  const knownKeys = issue.message;
  if (issue.expected === 'Object' || issue.type === 'never') {
    return {
      path,
      message: `expected keys with values, found ${describeValue(issue.input)}`,
      fix: `the keys here are ${knownKeys}`,
    };
  }
  const key = truncateText(String(path.at(-1)), 60);
  if (issue.expected !== 'never') return { path: path.slice(0, -1), message: `\`${key}\` is missing` };
  return { path, atKey: true, message: `unknown key \`${key}\``, fix: suggestKeyFix(key, knownKeys) };
}

function suggestKeyFix(key: string, knownKeys: string): string {
  if (knownKeys.includes('trigger') && TRIGGER_KEYS.includes(key)) return 'indent it under `trigger`';
  const closestKey = findClosestWord(key, knownKeys.split(', '));
  return closestKey ? `did you mean \`${closestKey}\`?` : `the keys here are ${knownKeys}`;
}

function describeValue(input: unknown): string {
  if (input === null || input === undefined) return 'nothing';
  if (typeof input === 'object') return Array.isArray(input) ? 'a list' : 'keys with values';
  return JSON.stringify(truncateText(String(input), 40));
}
