import { expandToken, getIdioms } from './expansions.ts';
import { getLexicon, type WordClass } from './lexicon.ts';
import type { Token } from './token.ts';

/** A command-line flag, a word with its internal punctuation, or punctuation that separates clauses. */
const TOKEN = /--?\w[\w-]*|[\w\xc0-\u1fff](?:[\w'./@#\\\xc0-\u1fff-]*[\w\xc0-\u1fff])?|[,:()+&—–→-]/g;
const NO_CLASSES: readonly WordClass[] = [];

/** Tokenizes a lowercase sentence, expanding contractions and idioms. */
export function tokenizeSentence(sentence: string): Token[] {
  const lexicon = getLexicon();
  const tokens: Token[] = [];
  // Compiling every idiom into the pattern would slow every prompt, so only those in `sentence` are included.
  const idioms = getIdioms().filter((idiom) => sentence.includes(idiom));
  const pattern = idioms.length > 0 ? new RegExp([...idioms, TOKEN.source].join('\\b|'), 'g') : TOKEN;
  const addToken = (text: string, start: number, end: number): void => {
    // A number gets the classes of "first", a filler, so that a list number does not affect its clause.
    const classes = lexicon.get(isNumber(text) ? 'first' : text) ?? NO_CLASSES;
    tokens.push({ text, start, end, classes });
  };
  for (let match = pattern.exec(sentence); match; match = pattern.exec(sentence)) {
    const expansion = expandToken(match[0]);
    if (expansion) {
      for (const word of expansion) addToken(word, match.index, pattern.lastIndex);
    } else {
      addToken(match[0], match.index, pattern.lastIndex);
    }
  }
  return tokens;
}

function isNumber(text: string): boolean {
  return text.charCodeAt(0) <= 0x39 && /^\d+$/.test(text);
}
