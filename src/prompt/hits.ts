import type { Keyword } from '../text/keyword.ts';
import { toSourceSpan } from '../text/normalize.ts';
import { getScript } from '../text/script.ts';
import { maskSpans, type Span } from '../text/span.ts';
import { getExcludingRegion, getPartiallyCoveredRegion, isMemberName, isNameRegion } from './excluding-region.ts';
import { createKeywordMatcher } from './keyword-spans.ts';
import type { Prompt } from './prompt.ts';
import type { Hit, IgnoreReason } from './regions.ts';

/** `all` searches the whole prompt, `typed` only the user's own prose, and `asks` only what that prose requests. */
export type MatchScope = 'typed' | 'all' | 'asks';

export type { Hit, IgnoreReason };

/** Each message completes the sentence `"KEYWORD" is …`. */
export const IGNORE_REASON_MESSAGES: Record<IgnoreReason, string> = {
  mentioned: 'only mentioned',
  declined: 'declined',
  code: 'in a code block',
  paste: 'in pasted text',
  tag: 'in text added by the host or the editor',
  echo: "in a hook's own message",
  quote: 'in a quotation',
  text: 'quoted as a label or a word',
  url: 'part of a URL',
  path: 'part of a path',
  identifier: 'part of an identifier',
};

/** Returns the first hit that counts, or else the ignored hit with the highest `getReportPriority`. */
export function findBestHit(prompt: Prompt, keyword: Keyword, offsets: number[], scope: MatchScope): Hit | undefined {
  const matchKeyword = createKeywordMatcher(prompt, keyword, scope === 'asks');
  let bestHit: Hit | undefined;
  for (const offset of offsets) {
    const span = matchKeyword(offset);
    if (!span) continue;
    const { start, end, head } = span;
    const excludingRegion = scope === 'all' ? undefined : getExcludingRegion(prompt, keyword, start, end);
    // An excluded hit has the lowest priority, so it cannot replace `bestHit`.
    if (excludingRegion && bestHit) continue;
    if (!span.checkBoundaries()) continue;
    let ignored = excludingRegion ?? getExcludingIntent(prompt, head.start, head.end, scope);
    if (!ignored && scope === 'asks' && isMemberName(prompt, keyword, start, end)) ignored = 'mentioned';
    if (!ignored) return createHit(prompt, start, end);
    if (!bestHit || getReportPriority(ignored) > getReportPriority(bestHit.ignored)) {
      bestHit = createHit(prompt, start, end, ignored);
    }
  }
  return bestHit;
}

function getReportPriority(reason: IgnoreReason | undefined): number {
  if (reason === 'mentioned') return 2;
  return reason === 'declined' ? 1 : 0;
}

/** Returns the intent of the span if it prevents a hit from counting in `scope`. */
function getExcludingIntent(prompt: Prompt, start: number, end: number, scope: MatchScope): IgnoreReason | undefined {
  if (scope === 'all') return undefined;
  const intent = prompt.getIntent(start, end);
  return intent === 'declined' || (intent === 'mentioned' && scope === 'asks') ? intent : undefined;
}

function createHit(prompt: Prompt, start: number, end: number, ignored?: IgnoreReason): Hit {
  const span = toSourceSpan(prompt.normalized, start, end);
  return ignored ? { ...span, ignored } : span;
}

/** Returns the normalized text that a rule's regular expressions search. For `typed`, it is masked. */
export function getPatternInput(prompt: Prompt, scope: 'typed' | 'all'): string {
  return scope === 'all' ? prompt.normalized.cased : prompt.getRegionMap().maskedText;
}

/** Converts a match in the result of `getPatternInput` to a hit. */
export function classifyPatternMatch(prompt: Prompt, start: number, end: number, scope: 'typed' | 'all'): Hit {
  if (scope === 'all' || end <= start) return createHit(prompt, start, end);
  const kind = getPartiallyCoveredRegion(prompt.getRegionMap(), start, end);
  const ignored = isNameRegion(kind) ? kind : getExcludingIntent(prompt, start, end, scope);
  return createHit(prompt, start, end, ignored);
}

/** Returns the user's own prose in lowercase, with URLs, paths that have a directory, and declined words masked. */
export function getRequestText(prompt: Prompt): string {
  const { maskedText, regions } = prompt.getRegionMap();
  const hasDirectory = ({ start, end }: Span): boolean => /[/\\]/.test(maskedText.slice(start, end));
  const locations = regions.filter(
    (region) => region.kind === 'url' || (region.kind === 'path' && hasDirectory(region)),
  );
  locations.sort((a, b) => a.start - b.start);
  const text = maskSpans(maskedText.toLowerCase(), locations);
  const declinedSpans: Span[] = [];
  let start = 0;
  while (start < text.length) {
    const script = getScript(text, start);
    let end = start + 1;
    while (script && getScript(text, end) === script) end++;
    if (script && script !== 'hiragana' && prompt.getIntent(end - 1, end) === 'declined') {
      declinedSpans.push({ start, end });
    }
    start = end;
  }
  return maskSpans(text, declinedSpans);
}
