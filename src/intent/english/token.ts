import type { Span } from '../../text/span.ts';
import type { WordClass } from './lexicon.ts';

/** A word or a punctuation mark. Offsets are into the sentence; the tokens of one expansion share a span. */
export interface Token extends Span {
  text: string;
  /** Empty for a content word. */
  classes: readonly WordClass[];
}

/** Verbs whose base form ends in "-ed". */
const BASE_FORM_IN_ED = /^(?:[ei]mbed|shr?ed|wed)$/;

/** Whether `token` belongs to any of `classes`. */
export function hasClass(token: Token | undefined, ...classes: WordClass[]): boolean {
  if (token === undefined) return false;
  // This is the hottest loop for a long prompt, so it allocates no closure and no iterator.
  for (let i = 0; i < token.classes.length; i++) {
    if (classes.includes(token.classes[i] as WordClass)) return true;
  }
  return false;
}

export function isOneOf(token: Token | undefined, words: readonly string[]): boolean {
  return token !== undefined && words.includes(token.text);
}

/** Whether `token` is absent from the lexicon. */
export function isContentWord(token: Token | undefined): boolean {
  return token !== undefined && token.classes.length === 0;
}

/** Whether `token` can be the first word of a direct object. */
export function startsObject(token: Token | undefined): boolean {
  return hasClass(token, 'determiner') || isOneOf(token, ['it', 'them']);
}

/** Whether the token has the suffix "-ing", "-s" or "-ed". */
export function isInflected(token: Token | undefined): boolean {
  if (token === undefined) return false;
  return /(?:[aeiouy].*ing|[^su]s|[^e]ed)$/.test(token.text.slice(-12)) && !BASE_FORM_IN_ED.test(token.text);
}

export function isPastForm(token: Token | undefined): boolean {
  return token !== undefined && isInflected(token) && token.text.endsWith('ed');
}
