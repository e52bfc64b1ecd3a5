import { isAbsolute, join, normalize } from 'pathe';
import type { Word, WordPart } from 'unbash';
import { UNKNOWN_VALUE } from './words.ts';

/** The state of one shell. A subshell gets a copy. */
export interface Scope {
  /** The working directory, in the form of `FileAccess.path`. It starts with `UNKNOWN_VALUE` if it is not known. */
  directory: string;
  previousDirectory: string;
  variables: Map<string, string>;
}

/** Doubling a variable on each line would otherwise take exponential memory. */
const MAX_VARIABLE_LENGTH = 1000;

export function createScope(): Scope {
  return { directory: '.', previousDirectory: UNKNOWN_VALUE, variables: new Map([['HOME', '~']]) };
}

export function setVariable(scope: Scope, name: string, value: string): void {
  scope.variables.set(name, value.length > MAX_VARIABLE_LENGTH ? UNKNOWN_VALUE : value);
}

export function changeDirectory(scope: Scope, target: string): void {
  const directory = target === '-' ? scope.previousDirectory : resolveInScope(scope, target);
  scope.previousDirectory = scope.directory;
  scope.directory = directory.length > MAX_VARIABLE_LENGTH ? UNKNOWN_VALUE : directory;
}

export function resolveInScope({ directory }: Scope, path: string): string {
  const isAnchored = isAbsolute(path) || /^~(?:\/|$)/.test(path) || path.startsWith(UNKNOWN_VALUE);
  if (isAnchored) return normalize(path);
  return directory.startsWith(UNKNOWN_VALUE) ? UNKNOWN_VALUE : join(directory, path);
}

/** The value of `word` without quotes, with the known variables substituted. */
export function expandWord(word: Word, scope: Scope): string {
  return word.parts ? word.parts.map((part) => expandPart(part, scope)).join('') : word.value;
}

function expandPart(part: WordPart, scope: Scope): string {
  switch (part.type) {
    case 'DoubleQuoted':
    case 'LocaleString':
      return part.parts.map((child) => expandPart(child, scope)).join('');
    case 'SimpleExpansion':
      return getVariable(scope, part.text.slice(1));
    case 'ParameterExpansion':
      return part.operation ? UNKNOWN_VALUE : getVariable(scope, part.parameter);
    case 'CommandExpansion':
      return part.text === '$(pwd)' ? '.' : UNKNOWN_VALUE;
    case 'ArithmeticExpansion':
    case 'ProcessSubstitution':
      return UNKNOWN_VALUE;
    default:
      return 'value' in part ? part.value : part.text;
  }
}

function getVariable({ variables }: Scope, name: string): string {
  return name === 'PWD' ? '.' : (variables.get(name) ?? UNKNOWN_VALUE);
}
