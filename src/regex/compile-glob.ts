import picomatch from 'picomatch/posix.js';
import { compileRegex } from './compile-regex.ts';
import type { Glob, PathProbe, Regex } from './types.ts';

// picomatch guards against empty, `.` and `..` segments with look-aheads. Our paths have no such segments, and the
// linear-time engine has no look-ahead.
const SEGMENT_LOOKAHEADS = /\(\?!(\(\?:\^\|\\\/\))?\\\.\{\d,\d\}(\(\?:\\\/\|\$\))?\)|\(\?=\.\)/g;

/** `[...slug]`, `[user-id]`, and a name in brackets that is a whole segment or base name: `[id]/`, `[id].tsx`. */
const ROUTE_PARAMETER =
  /(?<=^|\/)\[{1,2}(?:(?:\.\.\.[\w-]+|[a-z]{2,}(?:-[a-z]{2,})+)\]{1,2}|[a-zA-Z_]\w+(?:=\w+)?\]{1,2}(?=[/.]|$))/g;

export function compileGlob(text: string): Glob {
  const isNegated = /^!(?!\()/.test(text);
  const glob = normalizeSeparators(isNegated ? text.slice(1) : text);
  const matchesBaseName = !glob.includes('/');
  const anchorOnly = /^(~|[a-z]:)\//i.test(glob);
  const relativeGlob = anchorOnly ? glob.replace(/^[a-z]:/, (drive) => drive.toUpperCase()) : toRootRelative(glob);
  if (anchorOnly && /\/\.\.(\/|$)/.test(glob)) throw new Error('an absolute glob cannot contain a .. segment');
  return {
    ...compileGlobRegex(text, relativeGlob.replace(/\/$/, '/**') || '**'),
    literal: getRequiredLiteral(glob.replace(/^[a-z]:/i, '')),
    ...(isNegated && { isNegated }),
    ...(matchesBaseName && { matchesBaseName }),
    // A leading slash means both the project root and the file system root, except before a wildcard, as in /**/*.md.
    ...((anchorOnly || /^\/[^*?]/.test(glob)) && { anchor: glob[0] === '~' ? 'home' : 'absolute' }),
    ...(anchorOnly && { anchorOnly }),
  };
}

/** Returns the longest literal substring outside brackets, or '' if `glob` has an alternation. */
function getRequiredLiteral(glob: string): string {
  const pieces = glob.includes('|')
    ? []
    : glob.replace(/[[{(\\"].*[\]})"]/s, '*').match(/\.?[\p{L}\d_-][\p{L}\d_.-]*/gu);
  return (pieces ?? []).reduce((longest, piece) => (piece.length > longest.length ? piece : longest), '');
}

export function compilePathProbe(text: string): PathProbe {
  if (text.startsWith('!')) throw new Error('`exists` cannot exclude');
  const segments = toRootRelative(normalizeSeparators(text)).replace(/\/$/, '').split('/');
  const wildcardIndex = segments.findIndex((segment) => /[*?[{]|[@+]\(/.test(segment));
  if (wildcardIndex < 0) return { text, base: segments.join('/') };
  const glob = segments.slice(wildcardIndex).join('/');
  const depth = glob.includes('**') ? undefined : segments.length - wildcardIndex;
  return { text, base: segments.slice(0, wildcardIndex).join('/'), glob: compileGlobRegex(text, glob), depth };
}

/** A backslash is a Windows separator, except before a bracket in a glob that has no other sign of being one. */
function normalizeSeparators(glob: string): string {
  return glob
    .normalize('NFC')
    .replace(/\\[^[\](){}]/.test(glob) && !glob.includes('/') ? /\\/g : /\\(?![[\](){}])/g, '/');
}

function toRootRelative(glob: string): string {
  if (/^(~|[a-z]:)\/|(^|\/)\.\.(\/|$)/i.test(glob))
    throw new Error('it must be relative to the project root, and inside it');
  return glob.replace(/^\.?\//, '');
}

/** Escapes the brackets of `parameter`, unless it is an alphabet run or one letter in both cases: `[abc]`, `[Aa]`. */
function escapeRouteParameter(parameter: string): string {
  const isClass = 'abcdefghijklmnopqrstuvwxyz'.includes(parameter.slice(1, -1)) || /^\[(.)\1\]$/i.test(parameter);
  return isClass ? parameter : parameter.replace(/[[\]]/g, '\\$&');
}

function compileGlobRegex(text: string, glob: string): Regex {
  if (glob.includes('!(')) throw new Error('!(…) is not supported: list a second glob that begins with !');
  // picomatch would see a group or a class in directory names such as (auth), [...slug] and [user-id].
  const literal = glob
    .replace(/(?<![@?+*\\])\(([^()|]*)\)/g, '\\($1\\)')
    .replace(ROUTE_PARAMETER, escapeRouteParameter);
  // Its fast path escapes every letter outside ASCII, which the linear-time engine refuses.
  const options = { dot: true, posix: true, debug: true, fastpaths: false };
  const { source } = picomatch.makeRe(literal, options);
  return compileRegex(text, source.replace(SEGMENT_LOOKAHEADS, ''), '');
}
