import { maskSpans } from '../text/span.ts';
import { findBlocks, findMarkup } from './blocks.ts';
import { findHookOutput, findPastedLines } from './lines.ts';
import { findNames, findUrls } from './names.ts';
import { findQuotes, QUOTE_MARK } from './quotes.ts';
import { REGION_KINDS, type Region, type RegionKind } from './regions.ts';

/** Separates the user's own prose from the rest of a normalized prompt. */
export interface RegionMap {
  /** The prompt with code, pasted text, tags and quotations masked. URLs, paths and identifiers remain. */
  maskedText: string;
  regions: Region[];
  /** One element per offset: 0 for prose, otherwise the index in `REGION_KINDS` plus 1. */
  regionCodes: Uint8Array;
}

export function classifyRegions(text: string): RegionMap {
  const regionCodes = new Uint8Array(text.length);
  const regions: Region[] = [];

  function addRegions(newRegions: Region[]): void {
    for (const region of newRegions) {
      regionCodes.fill(REGION_KINDS.indexOf(region.kind) + 1, region.start, region.end);
      regions.push(region);
    }
  }

  /** Records the regions that `findRegions` returns, and masks all but paths, so that later passes skip them. */
  function extractRegions(input: string, findRegions: (text: string) => Region[]): string {
    const newRegions = findRegions(input);
    addRegions(newRegions);
    const regionsToMask = newRegions.filter(({ kind }) => kind !== 'path');
    return maskSpans(input, regionsToMask);
  }

  let maskedText = text;
  if (/[<`~"]/.test(maskedText)) maskedText = extractRegions(maskedText, findBlocks);
  if (maskedText.includes('<')) maskedText = extractRegions(maskedText, findMarkup);
  maskedText = extractRegions(maskedText, findPastedLines);
  if (QUOTE_MARK.test(maskedText)) maskedText = extractRegions(maskedText, findQuotes);
  maskedText = extractRegions(maskedText, findHookOutput);
  const quotedPaths = regions.filter(({ kind }) => kind === 'path');
  const textWithoutUrls = extractRegions(maskSpans(maskedText, quotedPaths), findUrls);
  addRegions(findNames(textWithoutUrls));
  return { maskedText, regions, regionCodes };
}

/** Returns undefined if `offset` is in prose. */
export function getRegionKind({ regionCodes }: RegionMap, offset: number): RegionKind | undefined {
  const code = regionCodes[offset];
  return code ? REGION_KINDS[code - 1] : undefined;
}
