import { createLazyGetter } from '../util/values.ts';

/** Words that look like an inflected form of a shorter word but are not. */
// biome-ignore format: a compact word list
const getUninflectedWords = createLazyGetter(() => new Set([
  'news', 'windows', 'rails', 'pandas', 'teams', 'https', 'goods', 'means', 'canvas', 'alias', 'atlas', 'his', 'its',
  'has', 'was', 'yes', 'ios', 'css', 'seed', 'feed', 'need', 'evening', 'marketing', 'engineering',
]));

/** Returns a lowercase `word` with its inflected forms and spelling variants, longest first. */
export function getWordForms(word: string): string[] {
  // A final long vowel mark is optional in longer katakana words: ユーザー, ユーザ.
  if (word.length > 3 && word.endsWith('ー')) return [word, word.slice(0, -1)];
  const uninflectedWords = getUninflectedWords();
  if (!/^[a-z][a-z\d]*[a-z]$/.test(word) || uninflectedWords.has(word)) return [word];
  const forms = [...getNounForms(word), ...getVerbForms(word)].filter((form) => !uninflectedWords.has(form));
  return [word, ...forms].sort((a, b) => b.length - a.length);
}

/** Returns the plural of a singular, or the possible singulars of a plural. */
function getNounForms(word: string): string[] {
  if (word.length > 3 && /[^siuo\d]s$/.test(word)) {
    const stem = word.slice(0, -2);
    if (word.endsWith('ies')) return [`${word.slice(0, -3)}y`, `${stem}e`];
    return /(?:ss|x|[cs]h)es$/.test(word) ? [stem, `${stem}e`] : [word.slice(0, -1)];
  }
  if (word.length > 2 && /[^aeiou]y$/.test(word)) return [`${word.slice(0, -1)}ies`];
  return [word.length > 2 && /(?:[sxz]|[cs]h)$/.test(word) ? `${word}es` : `${word}s`];
}

/** Returns the "-ed" and "-ing" forms. */
function getVerbForms(word: string): string[] {
  if (word.length < 3 || !/[aeiouy]/.test(word)) return [];
  if (word.endsWith('e')) return [`${word}d`, `${word.slice(0, -1)}ing`];
  if (/[^aeiou]y$/.test(word)) return [`${word.slice(0, -1)}ied`, `${word}ing`];
  const regularForms = [`${word}ed`, `${word}ing`];
  if (!/[^aeiou][aeiou][^aeiouwxy]$/.test(word)) return regularForms;
  const doubledForms = [`${word}${word.at(-1)}ed`, `${word}${word.at(-1)}ing`];
  // A monosyllable always doubles its final consonant: "scraped" is not a form of "scrap".
  return /^[^aeiou]+..$/.test(word) ? doubledForms : [...regularForms, ...doubledForms];
}
