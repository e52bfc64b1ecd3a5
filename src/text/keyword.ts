import { removeDuplicates } from '../util/values.ts';
import { getForeignForms, getForeignStem } from './foreign-inflection.ts';
import { getWordForms } from './inflection.ts';
import { getJapaneseConjugations } from './japanese-inflection.ts';
import type { ForeignLanguage } from './language.ts';
import { normalizeText } from './normalize.ts';
import { getScript, isCjk } from './script.ts';
import { isSuffixKeyword } from './suffix-keyword.ts';

export interface Keyword {
  /** As written in the rule. */
  text: string;
  /** Every match starts with one of these. The forms themselves are computed only for a prompt that contains one. */
  stems: string[];
}

/** A parsed keyword. */
export interface Phrase {
  /** The forms of each word, longest first. */
  wordForms: string[][];
  /** Whether the keyword ends in `*`. */
  isPrefix: boolean;
  /** Whether the last word is a Japanese verb or adjective. */
  isConjugated: boolean;
}

/** A particle or a space may split a CJK compound after this many characters. */
export const MIN_COMPOUND_PART_LENGTH = 2;
const UMLAUT_SPELLINGS: Record<string, string> = { ä: 'ae', ö: 'oe', ü: 'ue', ß: 'ss' };

export function compileKeyword(text: string): Keyword {
  const forms = parsePhrase(text).wordForms[0] ?? [];
  // The spellings of an initial umlaut share only one letter, which most prompts contain.
  const groups = /^\*?(?:[äöü]|[aou]e)/i.test(text) ? [...Map.groupBy(forms, (form) => form[1]).values()] : [forms];
  return { text, stems: groups.map(getStem).filter((stem) => stem !== '') };
}

function getStem(forms: string[]): string {
  let stem = forms[0] ?? '';
  const roots = forms.map(getForeignStem);
  while (!roots.every((root) => root.startsWith(stem))) stem = stem.slice(0, -1);
  for (let length = MIN_COMPOUND_PART_LENGTH; length < stem.length; length++) {
    if (isCompoundJoint(stem, length)) return stem.slice(0, length);
  }
  return stem;
}

/** Whether two words of a compound may meet at `index` of `word`: ボタン|クリック, pr|作成, 코드|리뷰. */
export function isCompoundJoint(word: string, index: number): boolean {
  return (isCjk(word, index - 1) || isCjk(word, index)) && getScript(word, index - 1) !== 'hiragana';
}

/** The words also get the endings of `languages`. */
export function parsePhrase(text: string, languages: ForeignLanguage[] = []): Phrase {
  const normalized = normalizeText(isSuffixKeyword(text) ? text.slice(1) : text).lowercase.trim();
  const isPrefix = normalized.endsWith('*');
  const words = splitWords(isPrefix ? normalized.slice(0, -1) : normalized);
  const conjugations = isPrefix ? undefined : getJapaneseConjugations(words.at(-1) ?? '');
  const wordForms = words.map((word, index) => {
    if (index < words.length - 1) return getAllForms(word, languages);
    return isPrefix ? getSpellings(word) : (conjugations ?? getAllForms(word, languages));
  });
  return { wordForms, isPrefix, isConjugated: conjugations !== undefined };
}

function splitWords(text: string): string[] {
  let spaced = text.replace(/([a-z])-(?=[a-z])/g, '$1 ');
  if (isCjk(text, text.length - 1) || text.includes('を') || text.includes('の')) {
    // テストを書く, 画面の操作 and ブランチ削除 are two words each.
    spaced = spaced.replace(/(?<=..)[をの](?=[^ぁ-ん\s].)|(?<=[ァ-ーa-z]{2})(?=[一-鿿]{2})/g, ' ');
  }
  return spaced.split(/\s+/).filter((word) => word !== '');
}

function getAllForms(word: string, languages: ForeignLanguage[]): string[] {
  const forms = getSpellings(word).flatMap((spelling) => [
    ...getWordForms(spelling),
    ...languages.flatMap((language) => getForeignForms(spelling, language)),
  ]);
  return forms.sort((a, b) => b.length - a.length);
}

/** Returns `word` without diacritics, in both spellings of its German umlauts: prufung, pruefung. */
function getSpellings(word: string): string[] {
  const isAscii = Array.from(word).every((letter) => letter < '\x80');
  if (isAscii && !['ae', 'oe', 'ue'].some((digraph) => word.includes(digraph))) return [word];
  const spelledOut = Array.from(word, (letter) => UMLAUT_SPELLINGS[letter] ?? letter).join('');
  const contracted = word.length > 5 ? word.replace(/(?<![aeq])([aou])e(?=[^aeiou]..)/g, '$1') : word;
  return removeDuplicates([spelledOut, word, contracted]).map((spelling) => normalizeText(spelling).folded);
}
