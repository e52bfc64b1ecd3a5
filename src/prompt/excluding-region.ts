import type { Keyword } from '../text/keyword.ts';
import { isSuffixKeyword } from '../text/suffix-keyword.ts';
import { isCodeSegment } from './code-expression.ts';
import type { Prompt } from './prompt.ts';
import { QUOTE_MARK } from './quotes.ts';
import { getRegionKind, type RegionMap } from './region-map.ts';
import type { RegionKind } from './regions.ts';

/** Returns the kind of the region that prevents the occurrence of `keyword` from counting, if there is one. */
export function getExcludingRegion(
  prompt: Prompt,
  keyword: Keyword,
  start: number,
  end: number,
): RegionKind | undefined {
  const regionMap = prompt.getRegionMap();
  const kind = getRegionKind(regionMap, start) ?? getRegionKind(regionMap, end - 1);
  if (kind === 'quote') {
    // A quotation that contains only the keyword is emphasis.
    const isEmphasis =
      !getPartiallyCoveredRegion(regionMap, start, end) && QUOTE_MARK.test(regionMap.maskedText[start - 1] ?? '');
    return isEmphasis ? undefined : kind;
  }
  if (!isNameRegion(kind)) return kind;
  if (!getPartiallyCoveredRegion(regionMap, start, end)) return undefined;
  const { cased } = prompt.normalized;
  if (kind === 'url' && isInsideOtherHost(cased, keyword, start, end)) return kind;
  if (kind !== 'url' && isCodeSegment(cased, start, end)) return undefined;
  // A leading wildcard asks for parts of names: *ViewModel in ChatViewModel.swift.
  if (isSuffixKeyword(keyword.text) && kind !== 'url' && !'/\\'.includes(cased[end] ?? ' ')) return undefined;
  // A keyword that is itself a name also matches inside longer names: package.json in web/package.json.
  if (/[./\\_@]/.test(keyword.text)) return kind === 'url' && keyword.text[0] === '.' ? kind : undefined;
  return kind === 'path' && isConventionalFileName(prompt, keyword, start, end) ? undefined : kind;
}

/** Whether a keyword that is a host name is not the URL's own host: figma.com in not-figma.com or figma.com.au. */
function isInsideOtherHost(text: string, keyword: Keyword, start: number, end: number): boolean {
  return (
    /^[\w.-]+\.[a-z]+$/i.test(keyword.text) &&
    ('-='.includes(text[start - 1] ?? ' ') || /^[.-]\w/.test(text.slice(end, end + 2)))
  );
}

/** Whether a plain lowercase keyword is a segment of a code expression: "fix items.push()" requests no push. */
export function isMemberName(prompt: Prompt, keyword: Keyword, start: number, end: number): boolean {
  return (
    isNameRegion(getPartiallyCoveredRegion(prompt.getRegionMap(), start, end)) &&
    /^[a-z]+$/.test(keyword.text) &&
    isCodeSegment(prompt.normalized.cased, start, end)
  );
}

/** Whether the span is a capitalized base name that identifies a file, as in LICENSE.txt and docker/Dockerfile. */
function isConventionalFileName(prompt: Prompt, keyword: Keyword, start: number, end: number): boolean {
  const { cased } = prompt.normalized;
  const startsBaseName = !'._-'.includes(cased[start - 1] ?? ' ');
  if (!startsBaseName || !/^(?:\.[a-z]+)*(?![\w/\\-]|\.\w)/.test(cased.slice(end, end + 20))) return false;
  return [keyword.text, cased.slice(start, end)].some((name) => /^(?:[A-Z]{4,}|[A-Z][a-z]+file)$/.test(name));
}

export function isNameRegion(kind: RegionKind | undefined): boolean {
  return kind === 'url' || kind === 'path' || kind === 'identifier';
}

/** Returns the kind of the region that the span starts or ends strictly inside. */
export function getPartiallyCoveredRegion(regionMap: RegionMap, start: number, end: number): RegionKind | undefined {
  return getEnclosingRegion(regionMap, start) ?? getEnclosingRegion(regionMap, end);
}

function getEnclosingRegion(regionMap: RegionMap, offset: number): RegionKind | undefined {
  const { regionCodes } = regionMap;
  return regionCodes[offset - 1] === regionCodes[offset] ? getRegionKind(regionMap, offset) : undefined;
}
