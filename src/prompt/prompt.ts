import { createIntentClassifier, type IntentClassifier } from '../intent/classifier.ts';
import { type ForeignLanguage, findPossibleLanguages } from '../text/language.ts';
import { type NormalizedText, normalizeText } from '../text/normalize.ts';
import { createSubstringSearch, type SubstringSearch } from '../text/substring-search.ts';
import type { BoundaryCache } from '../text/word-boundaries.ts';
import { createLazyGetter } from '../util/values.ts';
import { classifyRegions, type RegionMap } from './region-map.ts';
import type { Hit } from './regions.ts';

/** Regions and intents are computed on first use, so a prompt that contains no keyword is only normalized. */
export interface Prompt {
  /** The original text. */
  text: string;
  /** Whether the text starts with a tag or a phrase that marks a message from a program. */
  isAutomated: boolean;
  /** The name in a leading `/name`. */
  command: string | undefined;
  normalized: NormalizedText;
  /** Searches `normalized.folded`. */
  findOffsets: SubstringSearch;
  boundaryCache: BoundaryCache;
  /** Results of `findKeyword`, because many rules may share a keyword. */
  hitCache: Map<string, Hit | undefined>;
  getRegionMap: () => RegionMap;
  /** The languages, other than English, in which the start of the text may be. */
  getForeignLanguages: () => ForeignLanguage[];
  getIntent: IntentClassifier;
}

const AUTOMATED_TAG =
  /^<(?:[a-z-]{1,40}-(?:notification|event)|(?:cross-session|teammate|agent)-message|local-command-std(?:out|err))[\s>]/;
const AUTOMATED_PHRASES = [
  'Another Claude session sent a message',
  'This session is being continued from a previous conversation',
  'Stop hook feedback:',
];
/** A block that the host, an editor or a wrapper puts before the text. */
const LEADING_BLOCK = /^<((?:system[-_]|ide_)[\w-]{1,40})>.*?<\/\1>\s*/s;
const MAX_LEADING_BLOCKS = 8;

export function parsePrompt(text: string): Prompt {
  const trimmed = removeLeadingBlocks(text.trimStart());
  const normalized = normalizeText(text);
  const getRegionMap = createLazyGetter(() => classifyRegions(normalized.cased));
  const getClassifier = createLazyGetter(() => createIntentClassifier(getRegionMap()));
  return {
    text,
    isAutomated:
      trimmed[0] === '<' ? AUTOMATED_TAG.test(trimmed) : AUTOMATED_PHRASES.some((phrase) => trimmed.startsWith(phrase)),
    command: trimmed[0] === '/' ? /^\/([^\s/]{1,200})(?:\s|$)/.exec(trimmed)?.[1] : undefined,
    normalized,
    findOffsets: createSubstringSearch(normalized.folded),
    boundaryCache: new Map(),
    hitCache: new Map(),
    getRegionMap,
    getForeignLanguages: createLazyGetter(() => findPossibleLanguages(normalized.lowercase)),
    getIntent: (start, end) => getClassifier()(start, end),
  };
}

function removeLeadingBlocks(text: string): string {
  let rest = text;
  for (let count = 0; count < MAX_LEADING_BLOCKS && rest[0] === '<'; count++) {
    const block = LEADING_BLOCK.exec(rest)?.[0];
    if (!block) break;
    rest = rest.slice(block.length);
  }
  return rest;
}
