import { getScript } from '../text/script.ts';
import type { Span } from '../text/span.ts';

export interface Prose {
  /** Normalized text, in which everything that the user did not write is masked with spaces. */
  maskedText: string;
  /** One element per offset: 0 in prose, and nonzero elsewhere, such as in a URL, a path or an identifier. */
  regionCodes: Uint8Array;
}

const TERMINATORS = '\n。.!?;';

/** Returns the sentence that contains `offset`, including its terminator, clipped to `bounds`. */
export function findSentence(prose: Prose, offset: number, bounds: Span): Span {
  const text = prose.maskedText;
  const minStart = Math.max(0, bounds.start);
  const maxEnd = Math.min(text.length, bounds.end);
  // The plugin runs in an interpreter, where one call per character would dominate, so `TERMINATORS` is tested inline.
  let start = offset;
  for (; start > minStart; start--) {
    if (TERMINATORS.includes(text.charAt(start - 1)) && endsSentence(prose, start - 1)) break;
  }
  let end = offset + 1;
  for (; end < maxEnd; end++) {
    if (TERMINATORS.includes(text.charAt(end - 1)) && endsSentence(prose, end - 1)) break;
  }
  return { start, end };
}

function endsSentence({ maskedText, regionCodes }: Prose, offset: number): boolean {
  const character = maskedText[offset];
  if (character === '\n' || character === '。') return true;
  if (regionCodes[offset]) return false;
  if (character !== '.') return character === '!' || character === '?' || character === ';';
  // The periods in "e.g." and "Vue.js" do not end a sentence.
  const endsAbbreviation = maskedText[offset - 2] === '.' && getScript(maskedText, offset - 1) !== undefined;
  const next = maskedText[offset + 1] ?? '';
  const precedesLowercase = next >= 'a' && next <= 'z';
  return !endsAbbreviation && !precedesLowercase;
}
