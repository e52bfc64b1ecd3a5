// In both engines `\b` knows only ASCII, and RE2 has no look-ahead to redefine it with. So a marker after every character
// of the input says whether a word boundary follows, and the rewritten expression tests the marker with a look-behind.

import { isAtom, tokenizeRegex } from './tokenize.ts';
import type { Regex } from './types.ts';

const BOUNDARY = '\ufdd0';
const NON_BOUNDARY = '\ufdd1';
const MARKER = `[${BOUNDARY}${NON_BOUNDARY}]`;
const ASSERTIONS: Record<string, string> = {
  '\\b': `(?<=${BOUNDARY})`,
  '\\B': `(?<=${NON_BOUNDARY})`,
  '^': `(?<=^${MARKER})`,
};

/** Returns `text` with a marker at both ends and between all characters. */
export function markBoundaries(text: string, nonAsciiLetter: RegExp): string {
  let marked = '';
  let followsWord = false;
  for (const character of text.replace(/[\ufdd0\ufdd1]/g, '\ufffd')) {
    const isWord = /\w/.test(character) || nonAsciiLetter.test(character);
    marked += (isWord === followsWord ? NON_BOUNDARY : BOUNDARY) + character;
    followsWord = isWord;
  }
  return marked + (followsWord ? BOUNDARY : NON_BOUNDARY);
}

/** Returns the equivalent of `regex` for the output of `markBoundaries`. */
export function toMarkedRegex(regex: Regex): Regex {
  let source = '';
  const multilineStack = [false];
  for (const token of tokenizeRegex(regex.source, regex.flags)) {
    if (token[0] === '(') multilineStack.push(Boolean(multilineStack.at(-1)) || /^\(\?[is]*m/.test(token));
    if (token === ')') multilineStack.pop();
    if (token === '^' && multilineStack.at(-1)) source += `(?<=(?:^|\\n)${MARKER})`;
    else source += isAtom(token) ? `(?:${token}${MARKER})` : (ASSERTIONS[token] ?? token);
  }
  return { ...regex, source: `(?<=${MARKER})(?:${source})`, safeLength: regex.safeLength * 2 };
}

/** Returns `regex` without `\b` and `\B`: a fast superset, unless a negative look-behind inverts one. */
export function removeBoundaries(regex: Regex): Regex {
  const tokens = tokenizeRegex(regex.source, regex.flags);
  const source = tokens.map((token) => (/^\\[bB]$/.test(token) ? '(?:)' : token)).join('');
  return { ...regex, source: tokens.includes('(?<!') ? '' : source };
}

/** Returns a function that converts ascending indexes in `marked` to indexes in the unmarked text. */
export function createIndexMapper(marked: string): (index: number) => number {
  let cursor = 0;
  let markerCount = 0;
  return (index) => {
    for (; cursor < index; cursor++) if (marked[cursor] === BOUNDARY || marked[cursor] === NON_BOUNDARY) markerCount++;
    return index - markerCount;
  };
}
