import { toStringList } from '../../util/values.ts';
import { type FieldReader, readList, validateRuleText } from './field-reader.ts';

// Each `read` function converts one list of the imported file to a condition that matches no more than the original.

export function readKeywords(reader: FieldReader, key: string): string[] {
  const { items } = readList(reader, key, (text) => {
    if (/[*＊]\s*$/.test(text)) throw new Error('a trailing * would make it a prefix match');
    return validateRuleText(text.trim(), { trigger: { any: text } });
  });
  if (items.length > 0) {
    reader.addNote(key, 'now match whole words instead of substrings: write git* to match GitHub too');
  }
  return items;
}

export function readPatterns(reader: FieldReader, key: string, scope: 'typed' | 'all' = 'typed'): string[] {
  const { items } = readList(reader, key, (text) => validateRuleText(text, { trigger: { patterns: text } }));
  if (items.length > 0 && scope === 'typed') {
    reader.addNote(
      key,
      'no longer match inside identifiers, paths, code or pasted text: add `scope: all` to match there',
    );
  }
  return items;
}

/** Returns no globs if an exclusion cannot be converted, because the others would match more than the original. */
export function readGlobs(reader: FieldReader): string[] {
  const isNegated = (glob: string): boolean => glob.startsWith('!');
  const paths = readList(reader, 'pathPatterns', (text) =>
    isNegated(text) ? toExcludeGlob(text) : toIncludeGlob(text),
  );
  const exclusions = readList(reader, 'pathExclusions', toExcludeGlob);
  const globs = [...paths.items, ...exclusions.items];
  const hasNegatedPath = toStringList(reader.get('pathPatterns')).some(isNegated);
  const hasAllExclusions = exclusions.isComplete && (paths.isComplete || !hasNegatedPath);
  if (hasAllExclusions && !globs.every(isNegated)) return globs;
  if (globs.length > 0) {
    reader.addNote(
      'pathPatterns',
      'omitted, with any pathExclusions: the valid globs alone would match too many files',
    );
  }
  return [];
}

/** Returns a glob for every file below `directory`. Throws if `directory` is itself a glob, or is the root. */
export function toDirectoryGlob(directory: string, prefix = ''): string {
  if (/[*?[{]|^\.?\/*$/.test(directory)) throw new Error('not a directory path');
  const path = prefix ? prefix + directory.replace(/^\.?\//, '') : directory;
  return toIncludeGlob(`${path.replace(/\/$/, '')}/**`);
}

function toIncludeGlob(glob: string): string {
  // In `files`, a glob without a slash matches in every directory. The original matches only at the root.
  return validateRuleText(glob.includes('/') ? glob : `./${glob}`, { trigger: { files: glob } });
}

function toExcludeGlob(text: string): string {
  const glob = text.startsWith('!') ? text : `!${text}`;
  return validateRuleText(glob, { trigger: { files: ['**', glob] } });
}

/**
 * Returns keywords for `none`, or undefined if an exclusion cannot be converted.
 * If `syntax` is `either`, an item is a regular expression only if it has an operator other than `.` or parentheses.
 */
export function readExclusions(
  reader: FieldReader,
  key: string,
  syntax: 'substring' | 'regex' | 'either',
): string[] | undefined {
  const { items, isComplete } = readList(reader, key, (text) => {
    const isRegex = syntax === 'either' ? /[\\|*+?[{^$]/.test(text) : syntax === 'regex';
    const keywords = isRegex ? convertPatternToKeywords(text) : [`${text.trim()}*`];
    return keywords.map((keyword) => validateRuleText(keyword, { trigger: { any: keyword } }));
  });
  if (items.length > 0) {
    reader.addNote(
      key,
      'converted to `none`, which matches at the start of a word, unless the prompt negates that word',
    );
  }
  return isComplete ? items : undefined;
}

/** Converts a pattern of literal words, such as `e2e`, `fix\s+typo` or `\b(?:mock|stub)\b`. Throws on any other. */
function convertPatternToKeywords(pattern: string): string[] {
  const [, group, groupBoundary = ''] = /^(?:\\b)?\((?:\?:)?([^()]*)\)(\\b)?$/.exec(pattern) ?? [];
  return (group ?? pattern).split('|').map((alternative) => {
    const literal = (alternative + groupBoundary).replace(/\\s\+?/g, ' ');
    const [, word, endBoundary] = /^(?:\\b)?((?:[\p{L}\p{N} _@#:/'-]|\\[.+/-])+)(\\b)*$/u.exec(literal) ?? [];
    if (!word) throw new Error('`none` accepts keywords, not patterns');
    const keyword = word.replaceAll('\\', '').trim();
    return endBoundary ? keyword : `${keyword}*`;
  });
}
