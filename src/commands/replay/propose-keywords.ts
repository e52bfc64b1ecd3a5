import { stem } from 'porter2';
import { tokenizeSentence } from '../../intent/english/tokenizer.ts';
import { findKeyword } from '../../prompt/find-keyword.ts';
import { getRequestText } from '../../prompt/hits.ts';
import { parsePrompt } from '../../prompt/prompt.ts';
import { findSkillMention } from '../../prompt/skill-mentions.ts';
import { compileKeyword, type Keyword } from '../../text/keyword.ts';
import { getSegmenter } from '../../text/word-boundaries.ts';
import { removeDuplicates } from '../../util/values.ts';
import type { RetainedPrompt } from './statistics.ts';

/** The effect that a new trigger with only this keyword would have had. `replay --json` prints these keys. */
export interface KeywordProposal {
  keyword: string;
  /** The trigger key to list the keyword under. */
  under: 'any' | 'asks';
  /** The number of missed prompts that it matches. */
  catches: number;
  /** The number of other prompts that it newly matches. */
  extra: number;
}

interface KeywordCandidate {
  skill: string;
  keyword: Keyword;
  any: KeywordProposal;
  asks: KeywordProposal;
}

const MAX_MISSES_PER_SKILL = 200;
const MAX_CANDIDATES_PER_SKILL = 20;
const MAX_PROPOSALS_PER_SKILL = 4;
/** A keyword that matches one miss is usually a coincidence. */
const MIN_MATCHED_MISSES = 2;
const MAX_EXTRA_MATCHES_PER_MISS = 5;

/** Hiragana is excluded, because it mostly spells particles and inflections. */
const WORD = /[a-z][a-z\d]+|[ァ-ヺ][ァ-ー]+|[\p{sc=Han}]{2,}|[가-힣]{2,}/gu;
/** Words that identify no topic, in addition to the function words of the English lexicon. */
// biome-ignore format: a word list
const STOP_WORDS = new Set([
  'make', 'get', 'give', 'take', 'use', 'set', 'do', 'create', 'new', 'old', 'up', 'out', 'off', 'down', 'back', 'very',
  'much', 'many', 'thing', 'things', 'stuff', 'something', 'anything', 'everything', 'them', 'him', 'file', 'files',
  'code', 'work', 'working', 'sorry', 'thank', 'last', 'latest', 'little', 'bit',
  '今回', '前回', '今日', '明日', '昨日', '全部', '全体', '一旦', '一度', '最初', '最後', '最新', '以下', '以上', '上記',
  '下記', '場合', '必要', '内容', '部分', '方法', '自分', '大丈夫', '確認', '修正', '対応', '作成', '追加', '変更',
  '実行', '実施', '更新', '作業', '用意', 'ファイル', 'コード',
]);

/** For each skill in `descriptions`, returns the keywords that match the most misses and the fewest other prompts. */
export function proposeKeywords(
  prompts: RetainedPrompt[],
  descriptions: Map<string, string>,
): Map<string, KeywordProposal[]> {
  const candidatesBySkill = new Map<string, KeywordCandidate[]>();
  for (const [skill, description] of descriptions) {
    const misses = prompts.filter(({ missedSkills }) => missedSkills.includes(skill)).slice(0, MAX_MISSES_PER_SKILL);
    const candidates = findCandidateWords(misses, description).map((word) => createCandidate(skill, word));
    candidatesBySkill.set(skill, candidates);
  }
  const allCandidates = [...candidatesBySkill.values()].flat();
  if (allCandidates.length > 0) {
    for (const prompt of prompts) countMatches(allCandidates, prompt);
  }
  return new Map(Array.from(candidatesBySkill, ([skill, candidates]) => [skill, selectProposals(candidates)]));
}

function selectProposals(candidates: KeywordCandidate[]): KeywordProposal[] {
  const computeGain = ({ catches, extra }: KeywordProposal): number => catches * 2 - extra;
  const compareGains = (a: KeywordProposal, b: KeywordProposal): number => computeGain(b) - computeGain(a);
  const isUseful = ({ catches, extra }: KeywordProposal): boolean =>
    catches >= MIN_MATCHED_MISSES && extra <= catches * MAX_EXTRA_MATCHES_PER_MISS;
  // Each keyword is proposed under at most one trigger key.
  const proposals = candidates.flatMap(({ any, asks }) => [any, asks].filter(isUseful).sort(compareGains).slice(0, 1));
  return proposals.sort(compareGains).slice(0, MAX_PROPOSALS_PER_SKILL);
}

/** Returns the words that occur in the most `misses`. A word that is in `description` wins a tie. */
function findCandidateWords(misses: RetainedPrompt[], description: string): string[] {
  const descriptionStems = new Set(extractContentWords(description).map((word) => stem(word)));
  const entryByStem = new Map<string, { word: string; weight: number }>();
  for (const { text } of misses) {
    const wordByStem = new Map(extractContentWords(text).map((word) => [stem(word), word]));
    for (const [wordStem, word] of wordByStem) {
      const entry = entryByStem.getOrInsert(wordStem, { word, weight: descriptionStems.has(wordStem) ? 0.5 : 0 });
      entry.weight++;
      // As a keyword, the shortest form also matches the longer ones.
      if (word.length < entry.word.length) entry.word = word;
    }
  }
  return [...entryByStem.values()]
    .sort((a, b) => b.weight - a.weight)
    .slice(0, MAX_CANDIDATES_PER_SKILL)
    .map(({ word }) => word);
}

function extractContentWords(text: string): string[] {
  const typedText = getRequestText(parsePrompt(text)).replace(/\s+/g, ' ').slice(0, 2000);
  // Contractions are removed first, because splitting them at the apostrophe would produce fragments.
  const tokens = typedText.replace(/[a-z]+n't|'[a-z]{1,2}\b/g, ' ').match(WORD) ?? [];
  const compounds = tokens.filter((token) => !/^[a-z]/.test(token) && token.length >= 4);
  const words = [...tokens.filter((token) => !/^\p{sc=Han}{7}/u.test(token)), ...compounds.flatMap(splitCompound)];
  return removeDuplicates(words).filter((word) => word.length <= 30 && !STOP_WORDS.has(word) && !isFunctionWord(word));
}

/** The lexicon also has nouns and verbs such as "database" and "explain", which can be the topic of a skill. */
function isFunctionWord(word: string): boolean {
  return tokenizeSentence(word)[0]?.classes.some((name) => !['thing', 'trouble', 'consult'].includes(name)) ?? false;
}

/** The segmenter splits unknown katakana into short fragments, so a katakana result with a short part is discarded. */
function splitCompound(compound: string): string[] {
  const parts = Array.from(getSegmenter().segment(compound), ({ segment }) => segment);
  if (/^[ァ-ー]/.test(compound)) return parts.every((part) => part.length >= 3) ? parts : [];
  return parts.filter((part) => part.length >= 2);
}

function createCandidate(skill: string, keyword: string): KeywordCandidate {
  const emptyProposal = { keyword, catches: 0, extra: 0 };
  return {
    skill,
    keyword: compileKeyword(keyword),
    any: { ...emptyProposal, under: 'any' },
    asks: { ...emptyProposal, under: 'asks' },
  };
}

function countMatches(candidates: KeywordCandidate[], { text, coveredSkills, missedSkills }: RetainedPrompt): void {
  const prompt = parsePrompt(text);
  function isMatch(keyword: Keyword, mode: 'typed' | 'asks'): boolean {
    const match = findKeyword(prompt, keyword, mode);
    return match !== undefined && !match.ignored;
  }
  for (const { skill, keyword, any, asks } of candidates) {
    const counter = missedSkills.includes(skill) ? 'catches' : 'extra';
    if (counter === 'extra' && coveredSkills.includes(skill)) continue;
    if (!isMatch(keyword, 'typed')) continue;
    const mentionKind = findSkillMention(prompt, skill)?.kind;
    if (mentionKind === 'discussed' || mentionKind === 'declined') continue;
    any[counter]++;
    if (isMatch(keyword, 'asks')) asks[counter]++;
  }
}
