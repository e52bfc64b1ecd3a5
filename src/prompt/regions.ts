import type { Span } from '../text/span.ts';

/** The kinds of prompt text other than the user's own prose. */
export const REGION_KINDS = ['code', 'paste', 'tag', 'echo', 'quote', 'text', 'url', 'path', 'identifier'] as const;

export type RegionKind = (typeof REGION_KINDS)[number];

export interface Region extends Span {
  kind: RegionKind;
}

/** Why an occurrence of a keyword does not count as a match. */
export type IgnoreReason = 'mentioned' | 'declined' | RegionKind;

/** An occurrence of a keyword or pattern. Offsets are into the original prompt. */
export interface Hit extends Span {
  ignored?: IgnoreReason;
}

/** Returns one region of `kind` for each match of the global `pattern`. */
export function matchRegions(text: string, pattern: RegExp, kind: RegionKind): Region[] {
  return Array.from(text.matchAll(pattern), (match) => ({
    start: match.index,
    end: match.index + match[0].length,
    kind,
  }));
}
