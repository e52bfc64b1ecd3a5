import type { SkillIndex } from './build-index.ts';
import { extractFeatures, type QueryTerm, type RankingCandidate } from './extract-features.ts';
import { FITTED_MODEL } from './fitted-model.ts';
import {
  computeMatchWeight,
  computeScore,
  computeTermWeights,
  type RankingModel,
  selectTopCandidates,
  type Weights,
} from './scoring.ts';

export interface RankedSkill {
  name: string;
  /** From 0 to 1. */
  score: number;
  /** The words of the query that contribute most to the score, in descending order of weight. */
  words: string[];
}

/** `match --explain --json` prints this object, so its keys are public. */
export interface Ranking {
  /** The top candidates, in descending order of score. */
  candidates: RankedSkill[];
  suggested: string | undefined;
  /** Why a skill is or is not suggested. */
  reason: string;
}

const MAX_TOP_WORDS = 4;

/** Ranks the skills of `index` against `query`. Only cross-validation passes a `model`. */
export function rankSkills(index: SkillIndex, query: string, model: RankingModel = FITTED_MODEL): Ranking {
  const queryFeatures = extractFeatures(index, model.vocabulary, query);
  const { terms } = queryFeatures;
  const ranked = selectTopCandidates(model.selection, queryFeatures)
    .map((top) => ({ ...top, score: computeScore(model.relevance, model.ambiguityExponent, terms, top) }))
    .sort((a, b) => b.score - a.score);
  const candidates = ranked.map(({ candidate, score }) => ({
    name: candidate.name,
    score,
    words: getTopWords(model.relevance, terms, candidate),
  }));
  const suggestNothing = (reason: string): Ranking => ({ candidates, suggested: undefined, reason });

  const [first, second] = ranked;
  if (!first) return suggestNothing('no skill shares a word with the prompt');
  if (first.score >= model.threshold) {
    return { candidates, suggested: first.candidate.name, reason: 'the top score reaches the threshold' };
  }
  const unambiguousScore = computeScore(model.relevance, model.ambiguityExponent, terms, { ...first, probability: 1 });
  if (!second || unambiguousScore < model.threshold) return suggestNothing('no score reaches the threshold');
  return suggestNothing(`ambiguous between ${first.candidate.name} and ${second.candidate.name}`);
}

function getTopWords(weights: Weights, terms: QueryTerm[], { matches }: RankingCandidate): string[] {
  const termWeights = computeTermWeights(weights, terms);
  const words = matches
    .map((match) => ({ term: terms[match.termIndex], weight: computeMatchWeight(weights, termWeights, match) }))
    .sort((a, b) => b.weight - a.weight)
    .flatMap(({ term, weight }) => (term && !term.isPhrase && weight > 0 ? [term.word] : []));
  // A single Han character is redundant when a bigram that contains it is listed too.
  const isRedundant = (word: string): boolean =>
    word.length === 1 && words.some((other) => other !== word && other.includes(word));
  return [...new Set(words.filter((word) => !isRedundant(word)))].slice(0, MAX_TOP_WORDS);
}
