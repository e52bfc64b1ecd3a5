import type { SkillIndex } from '../../src/ranking/build-index.ts';
import { extractFeatures, type QueryFeatures } from '../../src/ranking/extract-features.ts';
import { selectTopCandidates, type Weights } from '../../src/ranking/scoring.ts';
import { buildVocabulary } from './build-vocabulary.ts';
import { sampleEvenly } from './math.ts';
import { type Catalog, type Corpus, type Dataset, isJapanese, type LabeledQuery } from './read-corpus.ts';

export interface TrainingExample {
  features: QueryFeatures;
  /** The relevant skills. Empty if no skill should be suggested. */
  labels: string[];
  weight: number;
}

export interface TrainingExamples {
  catalogExamples: TrainingExample[];
  projectExamples: TrainingExample[];
}

interface QueryGroup {
  index: SkillIndex;
  queries: LabeledQuery[];
  /** The weight of the whole group, relative to 1 for a catalog's own queries. */
  weight: number;
}

/** Each example keeps only this many candidates, which shortens training. */
const MAX_CANDIDATES = 6;

/** Each example's features use a vocabulary that was built without that example, as is true of a user's prompt. */
export function buildExamples(corpus: Corpus, initialWeights: Weights): TrainingExamples {
  function extractExamples(groups: QueryGroup[], sources: Dataset[]): TrainingExample[] {
    const isUnrelated = ({ owner }: Dataset): boolean => sources.every((source) => source.owner !== owner);
    const vocabulary = buildVocabulary({
      catalogs: corpus.catalogs.filter(isUnrelated),
      projects: corpus.projects.filter(isUnrelated),
    });
    return groups.flatMap(({ index, queries, weight }) =>
      queries.map(({ query, labels }) => {
        const features = extractFeatures(index, vocabulary, query);
        const candidates = selectTopCandidates(initialWeights, features, MAX_CANDIDATES).map((top) => top.candidate);
        // The constant lowers the total weight of a small group, which would otherwise be overfitted.
        return { features: { ...features, candidates }, labels, weight: weight / (queries.length + 75) };
      }),
    );
  }

  const catalogExamples = corpus.catalogs.flatMap((catalog, seed) => {
    // A quarter of the projects supply this catalog's negative examples. The rest build the vocabulary.
    const projects = corpus.projects.filter((_, i) => i % 4 === seed % 4);
    return extractExamples(buildCatalogGroups(catalog, projects, seed), [catalog, ...projects]);
  });
  // A project's prompts share its vocabulary with its skills, so they are the hardest negative examples.
  const projectExamples = corpus.projects
    .filter(({ skills }) => skills.length > 0)
    .flatMap((project) =>
      extractExamples([{ index: project.index, queries: sampleEvenly(project.queries, 600), weight: 2 }], [project]),
    );
  return { catalogExamples, projectExamples };
}

function buildCatalogGroups({ index, queries, language }: Catalog, projects: Dataset[], seed: number): QueryGroup[] {
  const negatives = projects
    .flatMap((project) => sampleEvenly(project.queries, 60, seed))
    .map(({ query }) => ({ query, labels: [] }));
  const groups: QueryGroup[] = [
    { index, queries: sampleEvenly(queries, 300), weight: 1 },
    { index, queries: negatives, weight: 0.9 },
  ];
  if (language.includes('ja')) {
    groups.push({ index, queries: negatives.filter(isJapanese), weight: 1.5 });
  }
  return groups;
}
