import { compileGlob, compilePathProbe } from '../regex/compile-glob.ts';
import { compileContentPattern, compilePattern } from '../regex/compile-regex.ts';
import type { Regex } from '../regex/types.ts';
import { compileKeyword } from '../text/keyword.ts';
import { getErrorMessage, hashString } from '../util/strings.ts';
import { toList } from '../util/values.ts';
import type { TriggerInput } from './input.ts';
import { lintKeyword } from './keyword-lint.ts';
import { hasTextCondition, hasToolCondition, type KeyPath, type Trigger, type ValidationIssue } from './rule.ts';
import { REGEX_KEYS } from './yaml-lint.ts';

/** Compilation state shared by the rules of one file. */
export interface CompileContext {
  issues: ValidationIssue[];
  getLine: (path: KeyPath) => number;
  /** Wraps a compiler of patterns or globs, so that a file cannot take seconds to compile. */
  withSizeLimit: <T extends Regex>(compile: (text: string) => T) => (text: string) => T;
}

const MAX_TOTAL_SIZE = 2_000_000;

export function createCompileContext(issues: ValidationIssue[], getLine: CompileContext['getLine']): CompileContext {
  let totalSize = 0;
  const withSizeLimit: CompileContext['withSizeLimit'] = (compile) => (text) => {
    if (totalSize > MAX_TOTAL_SIZE) throw new Error("this file's patterns and globs are too large together");
    const regex = compile(text);
    totalSize += regex.size;
    return regex;
  };
  return { issues, getLine, withSizeLimit };
}

/** Each item of a one-or-many value, with its path. */
export function listWithPaths<T>(value: T | T[] | null | undefined, path: KeyPath): [T, KeyPath][] {
  return toList(value).map((item, index) => [item, Array.isArray(value) ? [...path, index] : path]);
}

export function compileTrigger(
  input: TriggerInput,
  name: string,
  path: KeyPath,
  { issues, getLine, withSizeLimit }: CompileContext,
): Trigger {
  const startIndex = issues.length;
  function compileItems<T>(key: Exclude<keyof TriggerInput, 'scope'>, compile: (text: string) => T): T[] | undefined {
    const items = listWithPaths(input[key], [...path, key]).flatMap(([item, itemPath]) => {
      const warning = compile === compileKeyword ? lintKeyword(String(item).trim()) : undefined;
      if (warning) issues.push({ path: itemPath, ...warning, isWarning: true });
      try {
        return [compile(REGEX_KEYS.includes(key) ? String(item) : String(item).trim())];
      } catch (error) {
        if (error instanceof TypeError || error instanceof ReferenceError) throw error;
        issues.push({ path: itemPath, message: `invalid in \`${key}\`: ${getErrorMessage(error)}` });
        return [];
      }
    });
    return items.length > 0 ? items : undefined;
  }
  const trigger: Trigger = {
    id: hashString(JSON.stringify([name, input])),
    line: getLine(path),
    scope: input.scope ?? 'typed',
    required: compileItems('required', compileKeyword),
    any: compileItems('any', compileKeyword),
    none: compileItems('none', compileKeyword),
    asks: compileItems('asks', compileKeyword),
    patterns: compileItems('patterns', withSizeLimit(compilePattern)),
    files: compileItems('files', withSizeLimit(compileGlob)),
    content: compileItems('content', withSizeLimit(compileContentPattern)),
    commands: compileItems('commands', compileCommand),
    tools: compileItems('tools', withSizeLimit(compileGlob)),
    exists: compileItems('exists', compilePathProbe),
  };
  const issue = hasErrors(issues, startIndex) ? undefined : validateConditions(trigger);
  if (issue) issues.push({ path, ...issue });
  return trigger;
}

/** Whether `issues` has an entry from `startIndex` on that is not a warning. */
export function hasErrors(issues: ValidationIssue[], startIndex: number): boolean {
  return issues.slice(startIndex).some(({ isWarning }) => !isWarning);
}

function compileCommand(text: string): string {
  if (/[;&|]|, /.test(text.replace(/"[^"]*"|'[^']*'/g, ''))) throw new Error('give each command as an item of its own');
  if (text.endsWith('*')) throw new Error('it matches any command that begins with these words, so leave out the *');
  return text.split(/\s+/).join(' ');
}

function validateConditions(trigger: Trigger): Omit<ValidationIssue, 'path'> | undefined {
  const { files, content, commands, tools } = trigger;
  if (content && !files) return { message: '`content` requires `files`', fix: 'add a glob for the files to search' };
  if (files && commands) {
    return {
      message: 'a trigger cannot have both `files` and `commands`',
      fix: 'make them two alternatives in a list',
    };
  }
  for (const [key, globs] of Object.entries({ files, tools })) {
    if (!globs?.every((glob) => glob.isNegated)) continue;
    return {
      message: `\`${key}\` has only ! globs, so it would match nearly everything`,
      fix: 'add a glob that includes',
    };
  }
  if (!hasTextCondition(trigger) && !hasToolCondition(trigger)) {
    return {
      message: 'this trigger would match everything',
      fix: 'add required, any, asks, patterns, files, commands or tools',
    };
  }
  return undefined;
}
