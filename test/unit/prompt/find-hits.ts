import { findKeyword } from '../../../src/prompt/find-keyword.ts';
import type { MatchScope } from '../../../src/prompt/hits.ts';
import { parsePrompt } from '../../../src/prompt/prompt.ts';
import { compileKeyword } from '../../../src/text/keyword.ts';

export function findHit(keyword: string, text: string, scope: MatchScope = 'typed') {
  return findKeyword(parsePrompt(text), compileKeyword(keyword), scope);
}

/** Returns 'matched', 'absent', or the reason that the keyword is ignored. */
export function getMatchStatus(keyword: string, text: string, scope: MatchScope = 'typed') {
  const hit = findHit(keyword, text, scope);
  if (!hit) return 'absent';
  return hit.ignored ?? 'matched';
}
