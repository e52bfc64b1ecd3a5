import type { Phrase } from '../text/keyword.ts';
import { isCjk } from '../text/script.ts';
import { getLexicon, type WordClass } from './english/lexicon.ts';

const MAX_GAP_WORDS = 5;
const MAX_GAP_LENGTH = 80;
const PARTICLES = ['up', 'down', 'out', 'off', 'back'];
const PRONOUNS = ['it', 'them', 'me', 'us', 'this', 'that'];
/** Words of these classes end a noun phrase. */
const PHRASE_ENDING_CLASSES: WordClass[] = [
  'preposition',
  'coordinator',
  'subordinator',
  'exclusion',
  'subject',
  'auxiliary',
  'interrogative',
];
/** An object's particle, then adverbs and adjuncts, but no other object and no other verb. */
const JAPANESE_GAP = /^ ?(?:だけ)?[をもは]、?(?:(?![しっいん][てで]|たら|から、)[^をはが。、,!?\n]){0,14}/;

/** Returns the offsets at which the word at `wordIndex` may start if other words stand between a verb and its object. */
export function findGapEnds(text: string, offset: number, { wordForms }: Phrase, wordIndex: number): number[] {
  const rest = text.slice(offset, offset + MAX_GAP_LENGTH);
  if (isCjk(rest, rest[0] === ' ' ? 1 : 0)) {
    return Array.from(JAPANESE_GAP.exec(rest)?.[0] ?? '', (_, index) => offset + index + 1);
  }
  // A gap follows the verb, or a function word of the keyword: "set up | database", but not "pull | request".
  const isFunctionWord = (form: string): boolean =>
    PARTICLES.includes(form) || hasWordClass(form, 'preposition', 'determiner');
  if (wordIndex > 1 && !wordForms[wordIndex - 1]?.some(isFunctionWord)) return [];
  // "Log the error in Sentry" is not "log in".
  const needsPronoun =
    wordIndex === wordForms.length - 1 && wordForms[wordIndex]?.some((form) => hasWordClass(form, 'preposition'));
  const isReadVerb = wordIndex === 1 && wordForms[0]?.some((form) => hasWordClass(form, 'consult'));
  const gapEnds: number[] = [];
  const words: string[] = [];
  for (const match of rest.matchAll(/ +["'`*]*([\w#@\xc0-\u1fff][^\s,;:!?()"`*]*)(?<!\.)["'`*]*(?= )/gy)) {
    const word = match[1] ?? '';
    // The object of "check for" or "search for" follows the preposition.
    const completesVerb = word === 'for' && words.length === 0 && isReadVerb;
    if (words.length === MAX_GAP_WORDS || !(completesVerb || continuesObject(words, word))) break;
    if (needsPronoun && (words.length > 0 || !PRONOUNS.includes(word))) break;
    words.push(word);
    const wordEnd = match.index + match[0].length;
    const nextStart = wordEnd + rest.slice(wordEnd).search(/[^ "'`*]|$/);
    if (word !== 'and') gapEnds.push(offset + nextStart);
  }
  return gapEnds;
}

/** Whether `word` can follow `words` between a verb and the head noun of its object. */
function continuesObject(words: string[], word: string): boolean {
  const previous = words.at(-1);
  if (previous === undefined && (PRONOUNS.includes(word) || word === 'and')) return true;
  // Directly after an article, a preposition is a modifier: "the following plan", "an about page".
  if (['a', 'an', 'the'].includes(previous ?? '') && hasWordClass(word, 'preposition')) return true;
  if (word === 'of') return hasWordClass(previous, 'quantifier');
  // Coordinated adjectives: "the local and remote branches".
  if (word === 'and') return /(?:ed|al|le|ive|old|new|unit)$/.test(previous ?? '');
  if (['no', 'not', 'that'].includes(word) || hasWordClass(word, ...PHRASE_ENDING_CLASSES)) return false;
  // After a noun, an article starts another phrase: "fix the bug the issue describes".
  if (!['a', 'an', 'the', 'this', 'these'].includes(word) || previous === undefined) return true;
  const followsSecondVerb = words.length === 2 && words[0] === 'and';
  return followsSecondVerb || getLexicon().has(previous) || PARTICLES.includes(previous);
}

/** Whether an English match with a gap is a verb and its whole object, unlike "create an issue template". */
export function isVerbWithObject(text: string, start: number, end: number): boolean {
  const previous = /([a-z]+) $/.exec(text.slice(Math.max(0, start - 12), start))?.[1];
  if (previous !== 'that' && hasWordClass(previous, 'determiner')) return false;
  const next = /^ ([a-z]+)/.exec(text.slice(end, end + 16))?.[1] ?? '';
  return !hasWordClass(next, 'thing') && !/^(?:template|tracker|list|name|title|description|count)s?$/.test(next);
}

function hasWordClass(word: string | undefined, ...classes: WordClass[]): boolean {
  const wordClasses = getLexicon().get(word ?? '') ?? [];
  return wordClasses.some((wordClass) => classes.includes(wordClass));
}
