import { createLazyGetter } from '../util/values.ts';

// Most keywords do not occur in a prompt. The engine's built-in functions can list a text's words faster than the
// plugin's interpreter can index them, or than one scan per keyword takes.

/** Below this range, the scans are faster. Above it, the word list takes too much memory. */
const MIN_TEXT_LENGTH = 2000;
const MAX_TEXT_LENGTH = 400_000;

/** Returns a test that is false only if `stem` starts with letters that start no word of the lowercase `text`. */
export function createWordFilter(text: string): (stem: string) => boolean {
  if (text.length < MIN_TEXT_LENGTH || text.length > MAX_TEXT_LENGTH) return () => true;
  const getSortedWords = createLazyGetter(() => [...new Set(text.match(/[a-z]+/g))].sort());
  return (stem) => {
    const prefix = /^[a-z]+/.exec(stem)?.[0];
    return prefix === undefined || includesPrefix(getSortedWords(), prefix);
  };
}

function includesPrefix(sortedWords: string[], prefix: string): boolean {
  let low = 0;
  let high = sortedWords.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((sortedWords[middle] ?? '') < prefix) low = middle + 1;
    else high = middle;
  }
  return sortedWords[low]?.startsWith(prefix) ?? false;
}
