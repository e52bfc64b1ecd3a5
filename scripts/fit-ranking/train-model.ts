import { CANDIDATE_FEATURES, TERM_FEATURES } from '../../src/ranking/extract-features.ts';
import { computeScore, type RankingModel, selectTopCandidates, type Weights } from '../../src/ranking/scoring.ts';
import { buildVocabulary } from './build-vocabulary.ts';
import { computeSum, minimizeLoss } from './math.ts';
import type { Corpus } from './read-corpus.ts';
import { buildExamples, type TrainingExample } from './training-examples.ts';

/** The strength of the L2 regularization toward the initial weights. */
const L2_PENALTY = 1e-3;
/** Added to each likelihood. It bounds the loss of one example, because some labels are noisy. */
const LIKELIHOOD_FLOOR = 0.02;
/** The cost of suggesting the wrong skill, relative to 1 for not suggesting the relevant one. */
const WRONG_SKILL_COST = 1.5;
/** Every other term feature starts at 0. */
const INITIAL_TERM_WEIGHTS: Record<string, number> = {
  phrase: -0.7,
  'one character': -0.7,
  'document frequency': -0.25,
};

/** Returns a model with a threshold of 0. The caller selects the threshold from held-out scores. */
export function trainModel(corpus: Corpus): RankingModel {
  const initialSelection: Weights = {
    term: TERM_FEATURES.map((name) => INITIAL_TERM_WEIGHTS[name] ?? 0),
    match: [1, 1, 0.3, 0.5],
    candidate: CANDIDATE_FEATURES.map(() => 0),
    power: 0.4,
  };
  const initialRelevance: Weights = {
    ...initialSelection,
    term: TERM_FEATURES.map(() => 0),
    match: [0.5, 0.5, 0.2, 0.3],
    candidate: CANDIDATE_FEATURES.map((name) => (name === 'query length' ? -1 : 0)),
  };
  const { catalogExamples, projectExamples } = buildExamples(corpus, initialSelection);
  // Project labels are excluded here, because Claude often loads a skill for a reason that is not in the prompt.
  const selection = trainSelection(catalogExamples, initialSelection);
  const examples = [...catalogExamples, ...projectExamples];
  const { relevance, ambiguityExponent } = trainRelevance(examples, selection, initialRelevance);
  return { selection, relevance, ambiguityExponent, threshold: 0, vocabulary: buildVocabulary(corpus) };
}

function trainSelection(allExamples: TrainingExample[], initialWeights: Weights): Weights {
  const examples = allExamples.filter(
    ({ features, labels }) =>
      features.candidates.length > 3 && features.candidates.some(({ name }) => labels.includes(name)),
  );
  const optimum = maximizeLikelihood(examples, flattenWeights(initialWeights), (point) => {
    const weights = unflattenWeights(point, initialWeights);
    return ({ features, labels }) => {
      const ranked = selectTopCandidates(weights, features, features.candidates.length);
      return ranked.find(({ candidate }) => labels.includes(candidate.name))?.probability ?? 0;
    };
  });
  return unflattenWeights(optimum, initialWeights);
}

function trainRelevance(
  allExamples: TrainingExample[],
  selection: Weights,
  initialWeights: Weights,
): Pick<RankingModel, 'relevance' | 'ambiguityExponent'> {
  const examples = allExamples.flatMap(({ features, labels, weight }) => {
    const [top] = selectTopCandidates(selection, features);
    if (!top) return [];
    const isCorrect = labels.includes(top.candidate.name);
    const cost = labels.length > 0 && !isCorrect ? WRONG_SKILL_COST : 1;
    return [{ terms: features.terms, top, isCorrect, weight: weight * cost }];
  });
  // A point is the flattened weights followed by the ambiguity exponent.
  const decodePoint = (point: number[]): Pick<RankingModel, 'relevance' | 'ambiguityExponent'> => ({
    relevance: applyFixedWeights(unflattenWeights(point, initialWeights)),
    ambiguityExponent: point.at(-1) ?? 0,
  });
  const optimum = maximizeLikelihood(examples, [...flattenWeights(initialWeights), 1.5], (point) => {
    const { relevance, ambiguityExponent } = decodePoint(point);
    return ({ terms, top, isCorrect }) => {
      const score = computeScore(relevance, ambiguityExponent, terms, top);
      return isCorrect ? score : 1 - score;
    };
  });
  return decodePoint(optimum);
}

/**
 * Overrides two weights that would otherwise fit artifacts of the corpus: that a positive query has no preamble
 * (`position`), and that one matching term is as good as five (`power`).
 */
function applyFixedWeights(weights: Weights): Weights {
  return { ...weights, term: weights.term.with(TERM_FEATURES.indexOf('position'), -0.4), power: 0.25 };
}

function maximizeLikelihood<Example extends { weight: number }>(
  examples: Example[],
  start: number[],
  createLikelihood: (point: number[]) => (example: Example) => number,
): number[] {
  const totalWeight = computeSum(examples.map((example) => example.weight));
  const optimum = minimizeLoss((point) => {
    const computeLikelihood = createLikelihood(point);
    const losses = examples.map((example) => -example.weight * Math.log(computeLikelihood(example) + LIKELIHOOD_FLOOR));
    const squaredDistance = computeSum(point.map((value, i) => (value - (start[i] ?? 0)) ** 2));
    return computeSum(losses) / totalWeight + L2_PENALTY * squaredDistance;
  }, start);
  return optimum.map((value) => Math.round(value * 1000) / 1000);
}

function flattenWeights({ term, match, candidate, power }: Weights): number[] {
  return [...term, ...match, ...candidate, power];
}

/** Splits `point` into vectors of the same lengths as those of `template`. */
function unflattenWeights(point: number[], template: Weights): Weights {
  const remaining = [...point];
  const takeVector = (vector: number[]): number[] => remaining.splice(0, vector.length);
  return {
    term: takeVector(template.term),
    match: takeVector(template.match),
    candidate: takeVector(template.candidate),
    power: remaining[0] ?? template.power,
  };
}
