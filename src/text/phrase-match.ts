import { isCompoundJoint, MIN_COMPOUND_PART_LENGTH, type Phrase } from './keyword.ts';
import { getRunLength, getScript, isCjk } from './script.ts';

/** The words of a phrase may be joined, hyphenated or on separate lines: "log in", "login", "log-in". */
const WORD_SEPARATORS = ' \t\r\n-・';
const MAX_SEPARATOR_LENGTH = 8;
/** The Japanese or Korean particle, or the space, that may stand between the words of a compound. */
const COMPOUND_SEPARATOR = /^ ?(?:[へで]の|だけ|[をのにへがもはで]|[을를은는도의] )? ?/;
/** Bounds backtracking, which is exponential in the number of gaps. */
const MAX_GAP_COUNT = 2;
/** Bounds the part of a word that a wildcard covers. */
export const MAX_WILDCARD_LENGTH = 100;

/** Returns the offsets at which the word at `wordIndex` may start, given other words at `offset`. */
export type GapFinder = (offset: number, wordIndex: number) => number[];

/** Returns the end offset of the phrase at `start`, or undefined if it is absent or ends inside an alphabetic word. */
export function matchPhrase(text: string, start: number, phrase: Phrase, findGapEnds?: GapFinder): number | undefined {
  function matchWords(offset: number, wordIndex: number, gapCount: number): number | undefined {
    const wordEnd = matchAnyForm(text, offset, phrase.wordForms[wordIndex] ?? []);
    if (wordEnd === undefined) return undefined;
    if (wordIndex === phrase.wordForms.length - 1) return findMatchEnd(text, start, wordEnd, phrase.isPrefix);
    const nextStart = skipSeparators(text, wordEnd);
    let end = matchWords(nextStart, wordIndex + 1, gapCount);
    const particleEnd = isCjk(text, nextStart) ? skipCompoundSeparator(text, wordEnd) : nextStart;
    if (particleEnd > nextStart) end ??= matchWords(particleEnd, wordIndex + 1, gapCount);
    if (end !== undefined || !findGapEnds || gapCount === MAX_GAP_COUNT) return end;
    for (const gapEnd of findGapEnds(wordEnd, wordIndex + 1)) end ??= matchWords(gapEnd, wordIndex + 1, gapCount + 1);
    return end;
  }
  return matchWords(start, 0, 0);
}

function matchAnyForm(text: string, start: number, forms: string[]): number | undefined {
  for (const form of forms) {
    if (text.startsWith(form, start)) return start + form.length;
    const end = isCjk(form, 0) || isCjk(form, form.length - 1) ? matchCompound(text, start, form) : undefined;
    if (end !== undefined) return end;
  }
  return undefined;
}

/** Matches `form` with separators between its words: ボタンクリック in ボタンをクリック, 코드리뷰 in 코드 리뷰. */
function matchCompound(text: string, start: number, form: string): number | undefined {
  let end = start;
  let partStart = 0;
  let separator: string | undefined;
  for (let index = 0; index < form.length; index++, end++) {
    if (text[end] === form[index]) continue;
    const isPartTooShort = index - partStart < MIN_COMPOUND_PART_LENGTH;
    const isRestTooShort = form.length - index < MIN_COMPOUND_PART_LENGTH && form[index] !== 'し';
    if (isPartTooShort || isRestTooShort || !isCompoundJoint(form, index)) return undefined;
    separator = text[end];
    end = skipCompoundSeparator(text, end);
    if (text[end] !== form[index]) return undefined;
    partStart = index;
  }
  // Two katakana start too many other words: ログをインポート is not ログイン.
  if (separator && form.length - partStart < 3 && getRunLength(text, end - 1, 1, 'katakana', 2) === 2) return undefined;
  // "AをBに" means "with A as B": データをベースに is not データベース.
  return separator === 'を' && text[end] === 'に' ? undefined : end;
}

function findMatchEnd(text: string, start: number, end: number, isPrefix: boolean): number | undefined {
  if (getScript(text, end - 1) !== 'alphabet') return end;
  if (isPrefix) return end + getRunLength(text, end, 1, 'alphabet', MAX_WILDCARD_LENGTH);
  if (getScript(text, end) === 'alphabet') return hasVersionSuffix(text, start, end) ? end + 1 : undefined;
  // "C" does not match "C++" or "C#".
  return end - start === 1 && (text[end] === '#' || text[end] === '+') ? undefined : end;
}

function skipCompoundSeparator(text: string, start: number): number {
  return start + (COMPOUND_SEPARATOR.exec(text.slice(start, start + 4))?.[0].length ?? 0);
}

function skipSeparators(text: string, start: number): number {
  const maxEnd = Math.min(text.length, start + MAX_SEPARATOR_LENGTH);
  let end = start;
  while (end < maxEnd && WORD_SEPARATORS.includes(text.charAt(end))) end++;
  return end;
}

/** Whether a single digit follows the match: "python" matches "python3". */
function hasVersionSuffix(text: string, start: number, end: number): boolean {
  // Both offsets hold a letter or a digit, so the upper bound suffices.
  const isDigit = (offset: number): boolean => text.charCodeAt(offset) <= 0x39;
  return end - start > 2 && isDigit(end) && !isDigit(end - 1) && getScript(text, end + 1) !== 'alphabet';
}
