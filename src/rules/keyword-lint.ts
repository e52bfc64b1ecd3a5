const WILDCARD_FIX =
  '* is a wildcard only at the start or end of a word; use `patterns` for a regular expression, or `files` for a glob';
const UNSUPPORTED_SYNTAX = [
  // Python's **kwargs is literal text.
  /^\*\*+(?!(?:kw)?args$)[^\s*]|^\*[!-)+-/:-@[-^`{-~]/,
  /[^\s*(]\*+[^\s*)]|[^\s*]\*\*$|\.[*+]$|\w\.\+\w/,
  /\\[bdsw](?![a-z])|^\\b|\\\.|^\^[a-z]|[a-z]\$\|/i,
  /\([^()\s]+\|[^()\s]+\)|\[\w-\w[\w-]*\]|[a-z]\?[a-z]+$/i,
];

/** Returns a diagnostic if `keyword` contains glob or regular expression syntax, which keywords match literally. */
export function lintKeyword(keyword: string): { message: string; fix: string } | undefined {
  if (!UNSUPPORTED_SYNTAX.some((syntax) => syntax.test(keyword))) return undefined;
  return {
    message: `the keyword ${JSON.stringify(keyword)} has wildcard or regex syntax that is matched literally`,
    fix: WILDCARD_FIX,
  };
}
