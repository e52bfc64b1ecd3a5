import type { Prediction, Predictions } from './cross-validate.ts';
import { computeMean } from './math.ts';

/** Maps each metric to a percentage, which is NaN if too few queries define it. */
type Row = Record<string, number>;
type Table = Map<string, Row>;

/** A percentage of fewer predictions is not reported. */
const MIN_SAMPLE_SIZE = 10;

function computePercentage(predictions: Prediction[], isCounted: (prediction: Prediction) => boolean): number {
  if (predictions.length < MIN_SAMPLE_SIZE) return Number.NaN;
  return (100 * predictions.filter(isCounted).length) / predictions.length;
}

function computeRecall(predictions: Prediction[], threshold: number): number {
  const labeled = predictions.filter(({ hasLabel }) => hasLabel);
  return computePercentage(labeled, ({ score, matchesLabel }) => score >= threshold && matchesLabel);
}

function computePrecision(predictions: Prediction[], threshold: number): number {
  const suggestions = predictions.filter(({ score }) => score >= threshold);
  return computePercentage(suggestions, ({ matchesLabel }) => matchesLabel);
}

function createTable<T>(datasets: Map<string, T>, computeRow: (predictions: T) => Row): Table {
  const entries = [...datasets].sort(([a], [b]) => a.localeCompare(b, 'en'));
  return new Map(entries.map(([name, predictions]) => [name, computeRow(predictions)]));
}

export function computeProjectTable({ projects }: Predictions, threshold: number): Table {
  return createTable(projects, (predictions) => ({
    precision: computePrecision(predictions, threshold),
    recall: computeRecall(predictions, threshold),
    unused: computePercentage(predictions, ({ score, matchesLabel }) => score >= threshold && !matchesLabel),
  }));
}

export function computeCatalogTable({ catalogs }: Predictions, threshold: number): Table {
  const isSuggested = ({ score }: Prediction): boolean => score >= threshold;
  return createTable(catalogs, ({ positives, nearMisses, noise, japaneseNoise }) => ({
    precision: computePrecision(positives, threshold),
    recall: computeRecall(positives, threshold),
    'near-miss': computeRecall(nearMisses, threshold),
    noise: computePercentage(noise, isSuggested),
    'noise (ja)': computePercentage(japaneseNoise, isSuggested),
  }));
}

/** Returns the macro average of each metric, ignoring NaN. */
export function computeMeanRow(table: Table): Row {
  const cells = [...table.values()].flatMap((row) => Object.entries(row));
  const cellsByMetric = Map.groupBy(cells, ([metric]) => metric);
  const meanRow: Row = {};
  for (const [metric, column] of cellsByMetric) {
    meanRow[metric] = computeMean(column.map(([, value]) => value).filter((value) => !Number.isNaN(value)));
  }
  return meanRow;
}

export function formatTable(table: Table): string {
  const metrics = Object.keys(computeMeanRow(table));
  const formatCell = (value: number): string => (Number.isNaN(value) ? '-' : value.toFixed(1));
  const rows = Array.from(table, ([name, row]) => `| ${name} | ${Object.values(row).map(formatCell).join(' | ')} |`);
  return [`| Repository | ${metrics.join(' | ')} |`, `|---|${'--:|'.repeat(metrics.length)}`, ...rows].join('\n');
}
