import { encodePosting, hashTerm, incrementCount } from './postings.ts';
import { extractFields, type Fields, type SkillText } from './skill-fields.ts';
import { createStringTable, type StringTable } from './string-table.ts';
import { extractTerms, splitWords } from './tokenize.ts';

export type { SkillText };

/** An inverted index. It is plain JSON made of a few long strings, so that it parses quickly. It holds no weights. */
export interface SkillIndex {
  names: string[];
  /** Maps each term to its encoded posting list. */
  terms: StringTable;
  /** For each skill and field, the hashes of its terms in text order. Phrases are found here, so need no postings. */
  sequences: Fields<string>[];
}

interface TermEntry {
  hash: string;
  encodedPostings: string[];
  lastSkillId: number;
  /** The term's counts in the skill that is being indexed. */
  packedCounts: number;
}

export function buildIndex(skills: SkillText[]): SkillIndex {
  const sortedSkills = skills.toSorted(compareNames);
  const entryByTerm = new Map<string, TermEntry>();
  const entriesByWord = new Map<string, TermEntry[]>();
  const getWordEntries = (word: string): TermEntry[] =>
    extractTerms(word).map((term) => entryByTerm.getOrInsertComputed(term, createTermEntry));
  const sequences: Fields<string>[] = [];

  for (const [skillId, skill] of sortedSkills.entries()) {
    const skillEntries: TermEntry[] = [];
    const fieldSequences = extractFields(skill).map((text, fieldIndex) => {
      const hashes: string[] = [];
      for (const word of splitWords(text)) {
        for (const entry of entriesByWord.getOrInsertComputed(word, getWordEntries)) {
          if (entry.packedCounts === 0) skillEntries.push(entry);
          entry.packedCounts = incrementCount(entry.packedCounts, fieldIndex);
          hashes.push(entry.hash);
        }
      }
      return hashes.join('');
    });
    sequences.push(fieldSequences as Fields<string>);
    for (const entry of skillEntries) {
      entry.encodedPostings.push(encodePosting(skillId - entry.lastSkillId, entry.packedCounts));
      entry.lastSkillId = skillId;
      entry.packedCounts = 0;
    }
  }

  const terms = createStringTable(Array.from(entryByTerm, ([term, entry]) => [term, entry.encodedPostings.join(',')]));
  return { names: sortedSkills.map((skill) => skill.name), terms, sequences };
}

/** Compares by code unit, so that the order does not depend on the locale. */
function compareNames(a: SkillText, b: SkillText): number {
  if (a.name === b.name) return 0;
  return a.name < b.name ? -1 : 1;
}

function createTermEntry(term: string): TermEntry {
  return { hash: hashTerm(term), encodedPostings: [], lastSkillId: 0, packedCounts: 0 };
}
