import type { Keyword } from '../text/keyword.ts';
import { isSuffixKeyword } from '../text/suffix-keyword.ts';
import { findBestHit, type Hit, type MatchScope } from './hits.ts';
import type { Prompt } from './prompt.ts';

/** Returns the best hit. Most keywords have no candidate offset, and then the command hook does not load `hits.ts`. */
export function findKeyword(prompt: Prompt, keyword: Keyword, scope: MatchScope): Hit | undefined {
  const offsets = findCandidateOffsets(prompt, keyword);
  if (offsets.length === 0) return undefined;
  const cacheKey = `${scope} ${keyword.text}`;
  if (!prompt.hitCache.has(cacheKey)) prompt.hitCache.set(cacheKey, findBestHit(prompt, keyword, offsets, scope));
  return prompt.hitCache.get(cacheKey);
}

/** Returns the ascending offsets at which `keyword` may start. */
function findCandidateOffsets(prompt: Prompt, { text, stems }: Keyword): number[] {
  if (isSuffixKeyword(text)) return stems.flatMap((stem) => findAllOffsets(prompt.normalized.folded, stem));
  if (stems.length === 1) return prompt.findOffsets(stems[0] ?? '');
  return stems.flatMap((stem) => prompt.findOffsets(stem)).sort((a, b) => a - b);
}

function findAllOffsets(text: string, stem: string): number[] {
  const offsets: number[] = [];
  for (let offset = text.indexOf(stem); offset >= 0; offset = text.indexOf(stem, offset + 1)) offsets.push(offset);
  return offsets;
}
