import type { Fields } from './skill-fields.ts';
import { getTableValue, type StringTable } from './string-table.ts';

/** The frequency of one term or phrase in each field of one skill. */
export interface Posting {
  /** An index into `SkillIndex.names`. */
  skillId: number;
  counts: Fields<number>;
}

// A term's three counts are packed as the digits of one mixed-radix number, and each saturates at its maximum.
// The body's count is the least significant digit, because most terms occur only there.
const MAX_COUNTS: Fields<number> = [1, 5, 17];
const PLACE_VALUES: Fields<number> = [108, 18, 1];
const PACKED_COUNTS_RANGE = 216;

export const HASH_LENGTH = 2;

function unpackCount(packedCounts: number, fieldIndex: number): number {
  return Math.floor(packedCounts / (PLACE_VALUES[fieldIndex] ?? 1)) % ((MAX_COUNTS[fieldIndex] ?? 0) + 1);
}

export function incrementCount(packedCounts: number, fieldIndex: number): number {
  if (unpackCount(packedCounts, fieldIndex) === MAX_COUNTS[fieldIndex]) return packedCounts;
  return packedCounts + (PLACE_VALUES[fieldIndex] ?? 0);
}

/** Posting lists are delta-encoded: `skillIdDelta` is the difference from the previous posting's skill ID. */
export function encodePosting(skillIdDelta: number, packedCounts: number): string {
  return (skillIdDelta * PACKED_COUNTS_RANGE + packedCounts).toString(36);
}

export function findTermPostings(terms: StringTable, term: string): Posting[] {
  const postings: Posting[] = [];
  let skillId = 0;
  for (const encodedPosting of getTableValue(terms, term)?.split(',') ?? []) {
    const value = Number.parseInt(encodedPosting, 36);
    skillId += Math.floor(value / PACKED_COUNTS_RANGE);
    postings.push({ skillId, counts: [unpackCount(value, 0), unpackCount(value, 1), unpackCount(value, 2)] });
  }
  return postings;
}

/** Returns two printable ASCII characters. Terms may collide, but two pairs of terms in one skill rarely do. */
export function hashTerm(term: string): string {
  let hash = 0;
  for (let i = 0; i < term.length; i++) hash = (hash * 131 + term.charCodeAt(i)) % 1000003;
  // Neither range has a character that JSON escapes. They are disjoint, so a match cannot start inside a hash.
  return String.fromCharCode(93 + (hash % 34), 35 + (hash % 57));
}

/** Counts `phraseHash`, the concatenated hashes of two terms, in the skills that contain both terms. */
export function findPhrasePostings(
  sequences: Fields<string>[],
  phraseHash: string,
  firstPostings: Posting[],
  secondPostings: Posting[],
): Posting[] {
  const firstSkillIds = new Set(firstPostings.map((posting) => posting.skillId));
  const postings: Posting[] = [];
  for (const { skillId } of secondPostings) {
    if (!firstSkillIds.has(skillId)) continue;
    const counts = sequences[skillId]?.map((hashes) => hashes.split(phraseHash).length - 1);
    if (counts?.some((count) => count > 0)) postings.push({ skillId, counts: counts as Fields<number> });
  }
  return postings;
}
