import { rankSkills } from '../../src/ranking/rank-skills.ts';
import type { RankingModel } from '../../src/ranking/scoring.ts';
import { type Corpus, type Dataset, isJapanese, type LabeledQuery } from './read-corpus.ts';
import { trainModel } from './train-model.ts';

const FOLD_COUNT = 4;

/** The top candidate for one query, before the threshold is applied. */
export interface Prediction {
  score: number;
  hasLabel: boolean;
  /** Whether the candidate is a skill that the query is labeled with. */
  matchesLabel: boolean;
}

/** `noise` and `japaneseNoise` rank the prompts of the held-out projects against the catalog's skills. */
type CatalogPredictions = Record<'positives' | 'nearMisses' | 'noise' | 'japaneseNoise', Prediction[]>;

/** The keys of each map are repository names. */
export interface Predictions {
  catalogs: Map<string, CatalogPredictions>;
  projects: Map<string, Prediction[]>;
}

/** Each prediction is by a model trained without the owner of its skills and without the owner of its query. */
export function crossValidate({ catalogs, projects }: Corpus): Predictions {
  const projectsWithSkills = projects.filter(({ skills }) => skills.length > 0);
  // This order spreads each kind of dataset evenly over the folds.
  const owners = [...new Set([...catalogs, ...projectsWithSkills, ...projects].map(({ owner }) => owner))];
  const predictions: Predictions = { catalogs: new Map(), projects: new Map() };
  for (let fold = 0; fold < FOLD_COUNT; fold++) {
    const isHeldOut = ({ owner }: Dataset): boolean => owners.indexOf(owner) % FOLD_COUNT === fold;
    const model = trainModel({
      catalogs: catalogs.filter((catalog) => !isHeldOut(catalog)),
      projects: projects.filter((project) => !isHeldOut(project)),
    });
    for (const project of projectsWithSkills.filter(isHeldOut)) {
      predictions.projects.set(project.name, predictQueries(model, project, project.queries));
    }
    const realPrompts = projects.filter(isHeldOut).flatMap(({ queries }) => queries);
    const japanesePrompts = realPrompts.filter(isJapanese);
    const otherPrompts = realPrompts.filter((prompt) => !isJapanese(prompt));
    for (const catalog of catalogs.filter(isHeldOut)) {
      predictions.catalogs.set(catalog.name, {
        positives: predictQueries(model, catalog, catalog.queries),
        nearMisses: predictQueries(model, catalog, catalog.nearMisses),
        noise: predictQueries(model, catalog, otherPrompts),
        japaneseNoise: predictQueries(model, catalog, japanesePrompts),
      });
    }
    console.error(`Fitted ${fold + 1} of ${FOLD_COUNT} held-out models`);
  }
  return predictions;
}

function predictQueries(model: RankingModel, { index }: Dataset, queries: LabeledQuery[]): Prediction[] {
  return queries.map(({ query, labels }) => {
    const [top] = rankSkills(index, query, model).candidates;
    const matchesLabel = top !== undefined && labels.includes(top.name);
    return { score: top?.score ?? 0, hasLabel: labels.length > 0, matchesLabel };
  });
}
