import { distance } from 'fastest-levenshtein';

/** The known word of which `word` is most likely a misspelling. */
export function findClosestWord(word: string, known: string[]): string | undefined {
  const lower = word.slice(0, 200).toLowerCase();
  let best: string | undefined;
  let bestDistance = Math.max(2, Math.floor(word.length / 4)) + 1;
  for (const candidate of known) {
    const editDistance = distance(lower, candidate.toLowerCase());
    if (editDistance >= bestDistance || editDistance >= word.length) continue;
    best = candidate;
    bestDistance = editDistance;
  }
  return best;
}
