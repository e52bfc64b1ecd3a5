import { getScript } from './script.ts';
import { createWordFilter } from './word-filter.ts';

/** Returns the ascending offsets at which `stem` occurs, except those in the middle of an alphabetic word. */
export type SubstringSearch = (stem: string) => number[];

interface TrieNode {
  /** The offsets at which the node's prefix occurs. */
  offsets: number[];
  /** Built on the first lookup that passes through the node. */
  children?: TrieChildren;
}

/** Indexed by character code. */
type TrieChildren = (TrieNode | undefined)[];

/** The total number of scanned characters at which a trie becomes faster than one linear scan per stem. */
const INDEX_THRESHOLD = 30_000_000;

export function createSubstringSearch(text: string, indexThreshold: number = INDEX_THRESHOLD): SubstringSearch {
  let scannedLength = 0;
  let root: TrieChildren | undefined;
  const mayOccur = createWordFilter(text);
  return (stem: string): number[] => {
    if (!mayOccur(stem)) return [];
    scannedLength += text.length;
    if (scannedLength < indexThreshold) return scanText(text, stem);
    root ??= indexFirstCharacters(text);
    const firstCode = stem.charCodeAt(0);
    // Few stems start with punctuation, so punctuation is indexed on demand.
    if (firstCode < 0x80) root[firstCode] ??= { offsets: scanText(text, stem.charAt(0)) };
    let node = root[firstCode];
    for (let depth = 1; node && depth < stem.length; depth++) {
      node.children ??= buildChildren(text, node.offsets, depth);
      node = node.children[stem.charCodeAt(depth)];
    }
    return node?.offsets ?? [];
  };
}

function scanText(text: string, stem: string): number[] {
  const offsets: number[] = [];
  for (let offset = text.indexOf(stem); offset >= 0; offset = text.indexOf(stem, offset + 1)) {
    if (getScript(text, offset - 1) !== 'alphabet' || getScript(text, offset) !== 'alphabet') offsets.push(offset);
  }
  return offsets;
}

/** Indexes the first letter of each alphabetic word, and every non-ASCII character outside such words. */
function indexFirstCharacters(text: string): TrieChildren {
  const children: TrieChildren = [];
  let isInWord = false;
  for (let offset = 0; offset < text.length; offset++) {
    const code = text.charCodeAt(offset);
    const isLetter = (code >= 0x61 && code <= 0x7a) || (code !== 0x20 && getScript(text, offset) === 'alphabet');
    const shouldIndex = isLetter ? !isInWord : code >= 0x80;
    if (shouldIndex) addOffset(children, code, offset);
    isInWord = isLetter;
  }
  return children;
}

function buildChildren(text: string, offsets: number[], depth: number): TrieChildren {
  const children: TrieChildren = [];
  for (const offset of offsets) {
    if (offset + depth < text.length) addOffset(children, text.charCodeAt(offset + depth), offset);
  }
  return children;
}

function addOffset(children: TrieChildren, code: number, offset: number): void {
  const node = children[code];
  if (node) node.offsets.push(offset);
  else children[code] = { offsets: [offset] };
}
