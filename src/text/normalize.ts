import type { Span } from './span.ts';

/** Text in NFKC with straight apostrophes. `cased`, `lowercase` and `folded` have the same offsets. */
export interface NormalizedText {
  cased: string;
  lowercase: string;
  /** `lowercase` without the diacritics of Latin letters and of ё. */
  folded: string;
  /** Four numbers per character whose length changed: normalized start and end, source start and end. */
  offsetMap: number[];
}

const ENTRY_LENGTH = 4;
/** Letters that NFD does not decompose. */
const STROKED_LETTERS: Record<string, string> = { ł: 'l', ø: 'o', đ: 'd', ı: 'i' };

/** Matches a character, with its combining marks, unless it is a common one that NFKC does not change. */
const NEEDS_NORMALIZATION =
  // biome-ignore lint/suspicious/noMisleadingCharacterClass: the accents are meant one by one
  /[^\u0300-\u036f\u3099\u309a\uff9e\uff9f][\u0300-\u036f\u3099\u309a\uff9e\uff9f]{1,8}|[\u1100-\u1112][\u1161-\u11c2]{1,2}|[\ud800-\udbff][\udc00-\udfff]|[^\t-~\u3001-\u3011\u3041-\u3096\u30a1-\u30fc\u4e00-\u9fff\uac00-\ud7a3]/g;

export function normalizeText(source: string): NormalizedText {
  const offsetMap: number[] = [];
  const cache = new Map<string, string>();
  let lengthDelta = 0;
  const cased = source.replace(NEEDS_NORMALIZATION, (character: string, sourceOffset: number): string => {
    let normalized = cache.get(character);
    if (normalized === undefined) {
      normalized = normalizeCharacter(character);
      cache.set(character, normalized);
    }
    if (normalized.length !== character.length) {
      const offset = sourceOffset + lengthDelta;
      offsetMap.push(offset, offset + normalized.length, sourceOffset, sourceOffset + character.length);
      lengthDelta += normalized.length - character.length;
    }
    return normalized;
  });
  const lowercase = cased.toLowerCase();
  const mayHaveDiacritics = cache.values().some((character) => character >= 'À' && character < '\u1f00');
  return { cased, lowercase, folded: mayHaveDiacritics ? removeDiacritics(lowercase) : lowercase, offsetMap };
}

/** Preserves the offsets of the lowercase `text`. */
export function removeDiacritics(text: string): string {
  return text.replace(/[à-ɏḀ-ỿё]/g, (letter) => STROKED_LETTERS[letter] ?? letter.normalize('NFD').charAt(0));
}

function normalizeCharacter(character: string): string {
  const code = character.charCodeAt(0);
  // Most Japanese prompts contain full-width ASCII, and the first call of `normalize` takes 0.5 ms.
  if (character.length === 1 && code >= 0xff01 && code <= 0xff5e) return String.fromCharCode(code - 0xfee0);
  if (character === '\u3000') return ' ';
  if (character === '‘' || character === '’') return "'";
  if ('\u00ad\u200b\u2060\ufeff'.includes(character)) return '';
  // İ is the only letter whose lowercase form is longer, which would shift the offsets of `lowercase`.
  return character.normalize('NFKC').replaceAll('İ', 'I');
}

/** Maps a span of the normalized text to the source text. */
export function toSourceSpan({ offsetMap }: NormalizedText, start: number, end: number): Span {
  const sourceStart = findSourceCharacter(offsetMap, start).start;
  return { start: sourceStart, end: end > start ? findSourceCharacter(offsetMap, end - 1).end : sourceStart };
}

/** Returns the source span of the character at the normalized `offset`. */
function findSourceCharacter(offsetMap: number[], offset: number): Span {
  // Binary search for the number of entries that start at or before `offset`.
  let low = 0;
  let high = offsetMap.length / ENTRY_LENGTH;
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((offsetMap[middle * ENTRY_LENGTH] ?? 0) <= offset) low = middle + 1;
    else high = middle;
  }
  if (low === 0) return { start: offset, end: offset + 1 };
  const entry = offsetMap.slice((low - 1) * ENTRY_LENGTH, low * ENTRY_LENGTH);
  const [, normalizedEnd = 0, sourceStart = 0, sourceEnd = 0] = entry;
  if (offset < normalizedEnd) return { start: sourceStart, end: sourceEnd };
  const start = sourceEnd + offset - normalizedEnd;
  return { start, end: start + 1 };
}
