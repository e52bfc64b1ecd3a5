import type { SkillIndex } from './build-index.ts';
import { findPhrasePostings, findTermPostings, HASH_LENGTH, hashTerm, type Posting } from './postings.ts';
import type { Fields } from './skill-fields.ts';
import { getTableValue, type StringTable } from './string-table.ts';
import { detectScript, extractTerms, splitWords } from './tokenize.ts';

/** A term of the query, or a phrase of two adjacent terms. */
export interface QueryTerm {
  /** The unstemmed text, for display. */
  word: string;
  isPhrase: boolean;
  features: number[];
}

/** The occurrences of one query term in one skill. */
export interface TermMatch {
  /** An index into `QueryFeatures.terms`. */
  termIndex: number;
  features: number[];
}

/** A skill that shares at least one term with the query. */
export interface RankingCandidate {
  name: string;
  matches: TermMatch[];
  features: number[];
}

export interface QueryFeatures {
  terms: QueryTerm[];
  candidates: RankingCandidate[];
}

// The names in each feature vector, in the order of the fitted weights. Refit the model after changing any feature.
// The prompt rate is the fraction of real prompts that contain the term.
export const TERM_FEATURES = [
  'phrase',
  'CJK',
  'one character',
  'n-gram count',
  'position',
  'document frequency',
  'prompt rate',
];
export const MATCH_FEATURES = ['name', 'description', 'body', 'any of those'];
export const CANDIDATE_FEATURES = ['description length', 'body length', 'name coverage', 'query length', 'bias'];

/** The vocabulary stores the prompt rate feature as one base-36 digit: its value multiplied by this. */
export const VOCABULARY_SCALE = 5;

// A long prompt usually states its request at the start or at the end, so only those characters are read.
const HEAD_LENGTH = 1500;
const TAIL_LENGTH = 500;

/** Returns `query` with each run of whitespace collapsed, and without the middle of a long query. */
export function truncateQuery(query: string): string {
  const text = query.trim().replace(/\s{2,}/g, ' ');
  if (text.length <= HEAD_LENGTH + TAIL_LENGTH) return text;
  return `${text.slice(0, HEAD_LENGTH)} ${text.slice(-TAIL_LENGTH)}`;
}

/** Computes the unweighted features of each term of `query`, and of each skill that contains one of the terms. */
export function extractFeatures(index: SkillIndex, vocabulary: StringTable, query: string): QueryFeatures {
  const text = truncateQuery(query);
  const terms: QueryTerm[] = [];
  const matchesBySkillId = new Map<number, TermMatch[]>();
  for (const [term, { word, position, postings }] of lookUpQueryTerms(index, text)) {
    for (const { skillId, counts } of postings) {
      const match = { termIndex: terms.length, features: computeMatchFeatures(counts) };
      matchesBySkillId.getOrInsert(skillId, []).push(match);
    }
    const isPhrase = term.includes(' ');
    const isCjk = detectScript(term) !== 'alphabet';
    const features = [
      ...[isPhrase, isCjk, isCjk && term.length === 1].map(Number),
      // The trigrams of one long katakana word are not independent, so the model can discount them.
      detectScript(term) === 'katakana' ? Math.log(Math.max(1, word.length - 2)) : 0,
      Math.log1p(position) / 3,
      Math.log1p(postings.length),
      Number.parseInt(getTableValue(vocabulary, term) ?? '0', 36) / VOCABULARY_SCALE,
    ];
    terms.push({ word, isPhrase, features });
  }
  // A long query shares terms with every skill by chance, so the model can require more evidence for it.
  const queryLength = Math.log1p(text.length / 30);
  const candidates = Array.from(matchesBySkillId, ([skillId, matches]) => ({
    name: index.names[skillId] ?? '',
    matches,
    features: [...computeSkillFeatures(index, skillId, matches), queryLength, 1],
  }));
  return { terms, candidates };
}

interface TermLookup {
  word: string;
  /** The position of the term's first occurrence in the query, counted in terms. */
  position: number;
  postings: Posting[];
}

function lookUpQueryTerms(index: SkillIndex, query: string): Map<string, TermLookup> {
  const lookups = new Map<string, TermLookup>();
  let previous: { term: string; word: string; postings: Posting[] } | undefined;
  let position = 0;
  for (const word of splitWords(query)) {
    for (const term of extractTerms(word)) {
      const { postings } = lookups.getOrInsertComputed(term, () => ({
        word: detectScript(word) === 'han' ? term : word,
        position,
        postings: findTermPostings(index.terms, term),
      }));
      const canFormPhrase = detectScript(term) === 'alphabet';
      if (canFormPhrase && previous && !lookups.has(`${previous.term} ${term}`)) {
        const phraseHash = hashTerm(previous.term) + hashTerm(term);
        lookups.set(`${previous.term} ${term}`, {
          word: `${previous.word} ${word}`,
          position: position - 1,
          postings: findPhrasePostings(index.sequences, phraseHash, previous.postings, postings),
        });
      }
      previous = canFormPhrase ? { term, word, postings } : undefined;
      position++;
    }
  }
  return lookups;
}

function computeMatchFeatures([name, description, body]: Fields<number>): number[] {
  const inAnyField = Math.sign(name + description + body);
  return [Math.log1p(name), Math.log1p(description), Math.log1p(body), inAnyField];
}

function computeSkillFeatures(index: SkillIndex, skillId: number, matches: TermMatch[]): number[] {
  const [nameLength = 0, descriptionLength = 0, bodyLength = 0] =
    index.sequences[skillId]?.map((hashes) => hashes.length / HASH_LENGTH) ?? [];
  // A name of n terms can be matched by n terms and n - 1 phrases.
  const nameCoverage = matches.filter((match) => match.features[0]).length / Math.max(1, 2 * nameLength - 1);
  return [Math.log1p(descriptionLength / 20), Math.log1p(bodyLength / 200), nameCoverage];
}
