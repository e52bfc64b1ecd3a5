import { stem } from 'porter2';

// A word in an alphabet or in Hangul, a run of katakana, or a run of Han. Hiragana is mostly grammar, and is skipped.
const WORD = /[a-z0-9\u00df-\u00f6\u00f8-\u024f\u0370-\u06ff\uac00-\ud7a3]+|[\u30a1-\u30fa\u30fc]+|[\u3400-\u9fff]+/g;
// biome-ignore format: a word list
const ENGLISH_STOP_WORDS = new Set([
  'a', 'an', 'the', 'of', 'to', 'in', 'on', 'or', 'for', 'and', 'is', 'are', 'be', 'it', 'this', 'that', 'with', 'as',
  'at', 'by', 'from', 'i', 'we', 'you', 'me', 'my', 'our', 'your', 'us', 'do', 'does', 'can', 'how', 'what', 's', 't',
]);
const CHINESE_STOP_CHARACTERS =
  /^[的了是我你他这這那个個吗嗎呢吧么麼们們在和就都也要把帮幫请請一下不有什怎可以想还還但很]+$/;
/** A longer word is a hash or an encoded blob. */
const MAX_WORD_LENGTH = 30;
/** Truncating stems conflates forms that the stemmer does not, such as postgres and postgresql. */
const MAX_STEM_LENGTH = 7;

type Script = 'alphabet' | 'katakana' | 'han';

export function detectScript(word: string): Script {
  const codeUnit = word.charCodeAt(0);
  if (codeUnit < 0x3000 || codeUnit >= 0xac00) return 'alphabet';
  return codeUnit < 0x3400 ? 'katakana' : 'han';
}

export function splitWords(text: string): string[] {
  return text.normalize('NFKC').toLowerCase().match(WORD) ?? [];
}

/** Returns the index terms of `word`: its stem or, in scripts that are written without spaces, its character n-grams. */
export function extractTerms(word: string): string[] {
  switch (detectScript(word)) {
    case 'alphabet':
      return word.length > MAX_WORD_LENGTH || ENGLISH_STOP_WORDS.has(word) ? [] : [stemWord(word)];
    case 'katakana':
      return word.length < 3 ? [word] : extractNgrams(word, 3);
    case 'han':
      return [...extractNgrams(word, 2), ...word].filter((term) => !CHINESE_STOP_CHARACTERS.test(term));
  }
}

function stemWord(word: string): string {
  // The stemmer does not remove the plural ending of an abbreviation: PDFs, LLMs.
  const isPluralAbbreviation = /^[^aeiouy]+[^aeiouys]s$/.test(word);
  const fullStem = isPluralAbbreviation ? word.slice(0, -1) : stem(word);
  return fullStem.slice(0, MAX_STEM_LENGTH);
}

function extractNgrams(word: string, size: number): string[] {
  const ngrams: string[] = [];
  for (let end = size; end <= word.length; end++) ngrams.push(word.slice(end - size, end));
  return ngrams;
}
