import type { QueryFeatures, QueryTerm, RankingCandidate, TermMatch } from './extract-features.ts';
import type { StringTable } from './string-table.ts';

/** The parameters of one scoring function. `term`, `match` and `candidate` weight the feature vectors of those names. */
export interface Weights {
  term: number[];
  match: number[];
  candidate: number[];
  /** The exponent that is applied to the sum of a candidate's match weights; see `computeLogits`. */
  power: number;
}

export interface RankingModel {
  /** Predicts which candidate is the relevant one, given that one is. */
  selection: Weights;
  /** Predicts whether a candidate is relevant at all. */
  relevance: Weights;
  /** The exponent of the selection probability in the score. A higher value penalizes ambiguity more. */
  ambiguityExponent: number;
  /** The minimum score of a suggestion. */
  threshold: number;
  /** Maps each common term to its rate in real prompts. */
  vocabulary: StringTable;
}

export interface TopCandidate {
  candidate: RankingCandidate;
  /** The softmax probability among the top candidates. */
  probability: number;
}

/** The softmax covers only this many candidates, so that many weak matches cannot dilute the best one. */
const TOP_K = 4;
const MATCH_SUM_SCALE = 3.5;

export function computeDotProduct(a: number[], b: number[]): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += (a[i] ?? 0) * (b[i] ?? 0);
  return sum;
}

export function computeTermWeights(weights: Weights, terms: QueryTerm[]): number[] {
  return terms.map((term) => Math.exp(computeDotProduct(weights.term, term.features)));
}

export function computeMatchWeight(weights: Weights, termWeights: number[], match: TermMatch): number {
  return (termWeights[match.termIndex] ?? 0) * computeDotProduct(weights.match, match.features);
}

/** Returns the logit of each candidate: a concave (Box-Cox) function of its match weights, plus its features. */
function computeLogits(weights: Weights, { terms, candidates }: QueryFeatures): number[] {
  const { power } = weights;
  const termWeights = computeTermWeights(weights, terms);
  return candidates.map(({ matches, features }) => {
    let matchSum = 0;
    for (const match of matches) matchSum += computeMatchWeight(weights, termWeights, match);
    const transformedSum = (MATCH_SUM_SCALE * ((Math.max(matchSum, 0) + 0.1) ** power - 1)) / power;
    return transformedSum + computeDotProduct(weights.candidate, features);
  });
}

/** Returns the `count` candidates with the highest logits, in descending order. */
export function selectTopCandidates(weights: Weights, queryFeatures: QueryFeatures, count = TOP_K): TopCandidate[] {
  const logits = computeLogits(weights, queryFeatures);
  const top = queryFeatures.candidates
    .map((candidate, i) => ({ candidate, logit: logits[i] ?? 0 }))
    .sort((a, b) => b.logit - a.logit)
    .slice(0, count);
  const odds = top.map(({ logit }) => Math.exp(logit - (top[0]?.logit ?? 0)));
  const oddsSum = odds.reduce((a, b) => a + b, 0);
  return top.map(({ candidate }, i) => ({ candidate, probability: (odds[i] ?? 0) / oddsSum }));
}

/** Returns the relevance probability multiplied by the selection probability raised to `ambiguityExponent`. */
export function computeScore(
  weights: Weights,
  ambiguityExponent: number,
  terms: QueryTerm[],
  { candidate, probability }: TopCandidate,
): number {
  const [logit = 0] = computeLogits(weights, { terms, candidates: [candidate] });
  return probability ** ambiguityExponent / (1 + Math.exp(-logit));
}
