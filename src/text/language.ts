import { getScript } from './script.ts';

/** The languages, other than English, that separate words with spaces and have their own cues. */
export type ForeignLanguage = 'es' | 'pt' | 'fr' | 'de' | 'it' | 'nl' | 'ru';

const ENGLISH_MARKERS =
  " the and to it is of this that for with you please not don't can we i my be are but or at from then add fix run use ";
/** Frequent words that English lacks. They are searched as plain strings, so an English prompt builds nothing. The first wins a tie. */
const FOREIGN_MARKERS: [ForeignLanguage, string][] = [
  [
    'pt',
    ' o e um uma de da das na no nos em que por para pra com sem mas nao não faça faca faz fazer isso esse essa tem ' +
      'pode nada nunca preciso erro crie cria adicione corrija rode roda abra evite suba sobe agora ',
  ],
  [
    'es',
    ' el la los las un una y de del al en es lo no que por para con sin pero este esta esto estos estas haz hagas hacer hace hay ' +
      'puedes nada nunca necesito quiero todavía aún crea añade agrega arregla corrige revisa ejecuta evita ',
  ],
  [
    'fr',
    ' le la les un une et de du des en au est ne pas que qui pour dans sur avec sans mais cette ce je il fais faire ' +
      'peux merci ajoute corrige lance inutile aucun ',
  ],
  [
    'de',
    ' der das den dem ein eine einen und ist nicht nichts kein keine keinen ohne aber bitte für auf zu im von ich du ' +
      'es mach mache noch statt kannst erstelle ',
  ],
  [
    'it',
    ' il lo la le gli un una e di del della nel nella che non senza ma con questo fai puoi niente nessun invece ' +
      'crea aggiungi correggi esegui evita ',
  ],
  ['nl', ' de het een en niet geen zonder maar voor naar je ik dit maak voeg nog graag '],
];
const MAX_SAMPLE_LENGTH = 400;

/** One short word does not decide the language of a sentence: "no Docker" is English. */
const MIN_DECISIVE_SCORE = 0.75;

interface LanguageScore {
  language: ForeignLanguage | 'en';
  score: number;
}

/** Guesses the language of lowercase `text` from its start. Undefined if there is too little evidence. */
export function detectLanguage(text: string): ForeignLanguage | 'en' | undefined {
  const [best] = scoreLanguages(text);
  return best && best.score >= MIN_DECISIVE_SCORE ? best.language : undefined;
}

/** Returns every language for which lowercase `text` has more evidence than for English. */
export function findPossibleLanguages(text: string): ForeignLanguage[] {
  return scoreLanguages(` ${text.slice(0, MAX_SAMPLE_LENGTH)}`.replaceAll(' no ', ' ')).flatMap(({ language }) =>
    language === 'en' ? [] : language,
  );
}

/** Returns English and the languages that score higher, best first. */
function scoreLanguages(text: string): LanguageScore[] {
  const sample = text.slice(0, MAX_SAMPLE_LENGTH);
  // Most English text is decided here, before any word is looked up.
  if (sample.includes(' the ')) return [{ language: 'en', score: 1 }];
  const words = [...new Set(sample.split(/[\s,!?¿¡]+|\.(?!\w)/))].filter(Boolean);
  const englishScore = words.filter((word) => ENGLISH_MARKERS.includes(` ${word} `)).length;
  const scores: LanguageScore[] = [{ language: 'en', score: englishScore }];
  if (englishScore > 2) return scores;
  const cyrillicScore = words.filter(isCyrillic).length;
  if (cyrillicScore > englishScore) return [{ language: 'ru', score: cyrillicScore }];
  for (const [language, markers] of FOREIGN_MARKERS) {
    let score = 0;
    for (const word of words) {
      if (markers.includes(` ${word} `)) score += word.length > 2 ? 1 : 0.5;
      else if (hasDistinctiveSpelling(word, language)) score += MIN_DECISIVE_SCORE;
    }
    if (score > englishScore) scores.push({ language, score });
  }
  return scores.sort((a, b) => b.score - a.score);
}

function isCyrillic(word: string): boolean {
  return word >= 'а' && word < 'ӿ';
}

function hasDistinctiveSpelling(word: string, language: ForeignLanguage): boolean {
  if (language === 'fr' && word[1] === "'" && 'ldnjc'.includes(word.charAt(0))) return true;
  if (language === 'pt' && (word.endsWith('agem') || word.endsWith('cao'))) return true;
  const letters = { es: 'ñóíú', pt: 'ãõçóíú', fr: 'èêç', de: 'äöüß', it: 'ùòì', nl: '', ru: '' }[language];
  for (const letter of letters) if (word.includes(letter)) return getScript(word, 0) === 'alphabet';
  return false;
}
