import { truncateQuery, VOCABULARY_SCALE } from '../../src/ranking/extract-features.ts';
import { extractFields } from '../../src/ranking/skill-fields.ts';
import { createStringTable, type StringTable } from '../../src/ranking/string-table.ts';
import { detectScript, extractTerms, splitWords } from '../../src/ranking/tokenize.ts';
import { COMMON_CHINESE_WORDS, COMMON_JAPANESE_WORDS, COMMON_WORD_MIN_RATE } from './common-words.ts';
import { computeMean, computeSum } from './math.ts';
import type { Corpus, Dataset } from './read-corpus.ts';

/** Maps each term to the number of documents that contain it. */
type DocumentFrequencies = Map<string, number>;

interface TermStatistics {
  owner: string;
  frequencies: DocumentFrequencies;
  documentCount: number;
  /** The number of documents that contain a CJK term. */
  cjkDocumentCount: number;
}

// A term enters the vocabulary only if this many owners use it, which keeps common words and excludes proper names.
const MIN_OWNERS = 6;
const MIN_CJK_OWNERS = 3;

const statisticsCache = new WeakMap<Dataset, TermStatistics>();

/** Computes the prompt rate feature of every common term. */
export function buildVocabulary({ catalogs, projects }: Corpus): StringTable {
  const inSkills = catalogs.map((catalog) => statisticsCache.getOrInsertComputed(catalog, countSkillTerms));
  const inPrompts = projects.map((project) => statisticsCache.getOrInsertComputed(project, countPromptTerms));
  const inAlphabetPrompts = inPrompts.filter((entry) => entry.cjkDocumentCount < entry.documentCount / 2);
  const cjkPromptCount = computeSum(inPrompts.map((entry) => entry.cjkDocumentCount));
  const ownerCounts = countOwners([...inSkills, ...inPrompts]);
  const listedTerms = new Set([COMMON_JAPANESE_WORDS, COMMON_CHINESE_WORDS].flatMap(extractTextTerms));

  const rows: [string, string][] = [];
  for (const term of new Set([...ownerCounts.keys(), ...listedTerms])) {
    const isCjk = isCjkTerm(term);
    const isCommon = listedTerms.has(term) || (ownerCounts.get(term) ?? 0) >= (isCjk ? MIN_CJK_OWNERS : MIN_OWNERS);
    if (!isCommon || /^\d./.test(term)) continue;
    // Most projects have too few CJK prompts for a rate of their own, so those prompts are pooled.
    const observedRate = isCjk
      ? computeSum(inPrompts.map((entry) => entry.frequencies.get(term) ?? 0)) / cjkPromptCount
      : computeMeanRate(inAlphabetPrompts, term);
    const promptRate = listedTerms.has(term) ? Math.max(observedRate, COMMON_WORD_MIN_RATE) : observedRate;
    const digit = Math.round(Math.log1p(promptRate * 200) * VOCABULARY_SCALE);
    // The feature of an absent term is 0.
    if (digit > 0) rows.push([term, digit.toString(36)]);
  }
  return createStringTable(rows);
}

/** Averages the rate of `term` over projects. The constant reduces the influence of a small one. */
function computeMeanRate(statistics: TermStatistics[], term: string): number {
  return computeMean(statistics.map((entry) => (entry.frequencies.get(term) ?? 0) / (entry.documentCount + 5)));
}

function countSkillTerms({ owner, skills }: Dataset): TermStatistics {
  return computeStatistics(
    owner,
    skills.map((skill) => extractFields(skill).join(' ')),
  );
}

function countPromptTerms({ owner, queries }: Dataset): TermStatistics {
  return computeStatistics(
    owner,
    queries.map(({ query }) => truncateQuery(query)),
  );
}

function computeStatistics(owner: string, texts: string[]): TermStatistics {
  const documents = texts.map(extractTextTerms);
  return {
    owner,
    frequencies: countDocuments(documents),
    documentCount: documents.length,
    cjkDocumentCount: documents.filter((terms) => terms.some(isCjkTerm)).length,
  };
}

/** Counts the distinct owners that use each term. */
function countOwners(statistics: TermStatistics[]): DocumentFrequencies {
  const groups = Map.groupBy(statistics, (entry) => entry.owner);
  return countDocuments(
    Array.from(groups.values(), (group) => group.flatMap((entry) => [...entry.frequencies.keys()])),
  );
}

function extractTextTerms(text: string): string[] {
  return splitWords(text).flatMap(extractTerms);
}

function isCjkTerm(term: string): boolean {
  return detectScript(term) !== 'alphabet';
}

function countDocuments(documents: string[][]): DocumentFrequencies {
  const frequencies: DocumentFrequencies = new Map();
  for (const terms of documents) {
    for (const term of new Set(terms)) frequencies.set(term, (frequencies.get(term) ?? 0) + 1);
  }
  return frequencies;
}
