import type { ForeignLanguage } from './language.ts';

/**
 * Rows of `dictionary endings:inflected endings`, without diacritics. `-` is the empty ending. The first row that fits
 * a word applies.
 */
const ENDING_TABLES: Record<ForeignLanguage, string> = {
  es: 'ar:a as an e es en ado ada ados adas ando alo ala arlo arla amos emos,er ir:e es en a as ido ida iendo elo,es:- e,-:es',
  pt: 'ao:oes aes,oes:ao,ar:a e am em ou ado ada ados adas ando,er ir:e a em am ido ida endo indo,al:ais,em:ens,-:es',
  fr: 'er:e es ez ons ee ees ent ant,ir ire:is it isez issez ie,al:aux,-:x',
  de: 'en:- e t st te et est,e:en,-:e en n er es ern',
  it: 'are:a i iamo ate ato ata ati ando alo ala,ere ire:i e ete ite ito isci endo,io:i,o e:i,a:e he i',
  nl: 'en:- t,-:en',
  ru:
    'овать:уй уйте ует уем овал овали,ить:и ите ь ьте й ит им ил или,ть:й йте ет ем л ли,' +
    'ый ий ой:ая ое ые ие ую ого ому ых их ым ом ой оя ою оем,ка:ки ку ке кой ок ек ками ках,' +
    'а я ь е о ы и й -:- а я у ю е и ы й ь ом ем ой ей ов ев ам ям ах ях ами ями',
};
const MIN_ROOT_LENGTH = 3;

export function listForeignLanguages(): ForeignLanguage[] {
  return Object.keys(ENDING_TABLES) as ForeignLanguage[];
}

/** Returns the inflected forms of a lowercase `word` that has no diacritics. */
export function getForeignForms(word: string, language: ForeignLanguage): string[] {
  const stem = getForeignStem(word);
  const isCyrillic = word >= 'а';
  if (word.length < MIN_ROOT_LENGTH || isCyrillic !== (language === 'ru')) return [];
  for (const row of ENDING_TABLES[language].split(',')) {
    const [lemmaEndings = [], endings = []] = row.split(':').map((list) => list.replaceAll('-', '').split(' '));
    const lemmaEnding = lemmaEndings.find((each) => word.endsWith(each) && word.length - each.length >= stem.length);
    if (lemmaEnding === undefined) continue;
    return endings.map((ending) => word.slice(0, word.length - lemmaEnding.length) + ending);
  }
  return [];
}

/** Removes any ending that `getForeignForms` may replace. */
export function getForeignStem(word: string): string {
  const ending = word < 'а' ? /(?:[aei]re?|ao|o?es|al|e[mn]|io|[aeo])$/ : /(?:овать|и?ть|[ыио]й|ка|[аяьеоыий])$/;
  return word.slice(0, Math.max(MIN_ROOT_LENGTH, word.replace(ending, '').length));
}
