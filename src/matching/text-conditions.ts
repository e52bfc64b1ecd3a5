import { findKeyword } from '../prompt/find-keyword.ts';
import { classifyPatternMatch, getPatternInput, type Hit, type MatchScope } from '../prompt/hits.ts';
import type { Prompt } from '../prompt/prompt.ts';
import type { Searcher } from '../regex/searcher.ts';
import type { Trigger } from '../rules/rule.ts';
import type { Keyword } from '../text/keyword.ts';
import { createCrlfIndexMapper, normalizeLineEndings } from '../text/line-endings.ts';
import { type ConditionResult, type Evidence, isMatch, type Mismatch } from './results.ts';

type KeywordHits = Mismatch['hits'];

/** Checks `required`, `any`, `asks` and `none`. */
export function checkKeywords(prompt: Prompt, { required, any, asks, none, scope }: Trigger): ConditionResult {
  const evidence: Evidence[] = [];
  for (const keyword of required ?? []) {
    const outcome = requireAnyHit(findHits(prompt, [keyword], scope), 'required');
    if (!isMatch(outcome)) return { ...outcome, missingKeyword: keyword.text };
    evidence.push(...outcome);
  }
  const anyOutcome = any ? requireAnyHit(findHits(prompt, any, scope), 'any') : [];
  if (!isMatch(anyOutcome)) return anyOutcome;
  const asksOutcome = asks ? requireAnyHit(findHits(prompt, asks, 'asks'), 'asks') : [];
  if (!isMatch(asksOutcome)) return asksOutcome;
  const excludingHits = none ? findHits(prompt, none, scope).filter((hit) => !hit.ignored) : [];
  return excludingHits.length > 0
    ? { condition: 'none', hits: excludingHits }
    : evidence.concat(anyOutcome, asksOutcome);
}

export async function checkPatterns(
  { search }: Searcher,
  prompt: Prompt,
  { patterns = [], scope }: Trigger,
): Promise<ConditionResult> {
  const text = getPatternInput(prompt, scope);
  const normalizedText = normalizeLineEndings(text);
  const hits: KeywordHits = [];
  for (const pattern of patterns) {
    let hit: Hit | undefined;
    const mapIndex = createCrlfIndexMapper(text);
    await search(pattern, normalizedText, (start, end) => {
      hit = classifyPatternMatch(prompt, mapIndex(start), mapIndex(end), scope);
      return !hit.ignored;
    });
    if (hit) hits.push({ ...hit, text: pattern.text });
  }
  return requireAnyHit(hits, 'patterns');
}

function findHits(prompt: Prompt, keywords: Keyword[], reading: MatchScope): KeywordHits {
  const hits: KeywordHits = [];
  for (const keyword of keywords) {
    const hit = findKeyword(prompt, keyword, reading);
    if (hit) hits.push({ ...hit, text: keyword.text });
  }
  return hits;
}

function requireAnyHit(hits: KeywordHits, condition: Mismatch['condition']): ConditionResult {
  const activeHits = hits.filter((hit) => !hit.ignored);
  if (activeHits.length === 0) return { condition, hits };
  return activeHits.map(({ text, start, end }) => ({
    kind: condition === 'patterns' ? 'pattern' : 'keyword',
    text,
    start,
    end,
  }));
}
