import { createLazyGetter } from '../../util/values.ts';
import { getLexicon } from './lexicon.ts';

const NEGATIVE_CONTRACTION =
  /^(?:(do|does|did|is|are|was|were|has|have|could|would|should|must|need)n'?t|(ca)n(?:'|no)?t|(wo)n'?t)$/;

/** Maps the suffix after an apostrophe to its auxiliary. */
// biome-ignore format: a compact table
const getAuxiliariesBySuffix = createLazyGetter(() => new Map([
  ['ll', 'will'], ['d', 'would'], ['m', 'am'], ['re', 'are'], ['ve', 'have'], ['s', 'is'],
]));

/** Maps idioms, abbreviations and typos to equivalent words of the lexicon. */
// biome-ignore format: a compact table
const getReplacements = createLazyGetter(() => new Map([
  ['instead of', 'instead-of'], ['rather than', 'instead-of'], ['make sure', 'ensure'], ['be careful', 'ensure'],
  ["let's", 'lets'], ['could use', 'needs'], ['under no circumstances', 'never'], ['on no account', 'never'],
  ['by no means', 'never'], ['neither', 'never'], ['w/o', 'without'], ['other than', 'except'],
  ['everything but', 'except'], ['anything but', 'except'], ['stop short of', 'avoid'], ['no point', 'no need'],
  ['no problem', 'ok'], ['go ahead and', 'go'], ['decided not', 'must not'], ['you may not', 'never'],
  ['are not allowed to', 'must not'], ['come up with', 'write'], ['go ahead with', 'continue with'],
  ['i ask you to', 'you'], ['good to', 'time to'], ['thank you', 'thanks'], ['if so', 'ok'], ['any chance', 'please'],
  ['every time', 'whenever'], ['ok to', 'time to'], ['like for', 'like'], ['is for you to', 'then'], ['left is to', 'then'], ['u', 'you'],
  ['n', 'and'], ['im', 'i am'], ['ive', 'i have'], ['ill', 'i will'], ['theres', 'there is'], ['thats', 'that is'],
  ['pls', 'please'], ['plz', 'please'],
  // The words that begin most requests.
  ...['can', 'could', 'would', 'you', 'just', 'please', 'the'].flatMap(generateTypos),
]));

/** The multi-word phrases that `expandToken` replaces. */
export const getIdioms: () => string[] = createLazyGetter(() =>
  [...getReplacements().keys()].filter((key) => key.includes(' ')),
);

/** Returns the words that replace a contraction, idiom, abbreviation or typo, or undefined for any other `text`. */
export function expandToken(text: string): string[] | undefined {
  const negative = text.endsWith('t') ? NEGATIVE_CONTRACTION.exec(text) : null;
  if (negative) {
    const [, regularAuxiliary, stemOfCan] = negative;
    if (regularAuxiliary) return [regularAuxiliary, 'not'];
    return [stemOfCan ? 'can' : 'will', 'not'];
  }
  const replacement = getReplacements().get(text);
  if (replacement) return replacement.split(' ');
  if (!text.includes("'")) return undefined;
  const [base = '', suffix = ''] = text.split("'", 2);
  if (!getLexicon().has(base)) return undefined;
  const auxiliary = getAuxiliariesBySuffix().get(suffix);
  return auxiliary ? [base, auxiliary] : undefined;
}

/** Transposes adjacent letters. Also deletes an inner letter, except in short words, where that gives another word. */
function generateTypos(word: string): [typo: string, word: string][] {
  const typos: [string, string][] = [];
  for (let index = 1; index < word.length; index++) {
    const prefix = word.slice(0, index - 1);
    const suffix = word.slice(index + 1);
    typos.push([prefix + word[index] + word[index - 1] + suffix, word]);
    if (word.length > 5 && suffix !== '') typos.push([word.slice(0, index) + suffix, word]);
  }
  return typos;
}
