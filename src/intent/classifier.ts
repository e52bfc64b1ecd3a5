import { detectLanguage, type ForeignLanguage } from '../text/language.ts';
import { removeDiacritics } from '../text/normalize.ts';
import { getScript, isCjk } from '../text/script.ts';
import { createLazyGetter } from '../util/values.ts';
import { isDeclinedInChinese, isDeclinedInKorean } from './chinese-korean.ts';
import { classifyEnglishSentence } from './english/classify.ts';
import { findForeignRefusals } from './foreign-refusals.ts';
import type { Intent } from './intent.ts';
import { classifyJapaneseIntent } from './japanese.ts';
import { findProhibitedItems } from './prohibition-lists.ts';
import { findSentence, type Prose } from './sentences.ts';

/** Returns the intent of the words at a span of the normalized text. */
export type IntentClassifier = (start: number, end: number) => Intent;

type LanguageGetter = () => ForeignLanguage | 'en' | undefined;

/** The label of each character. A sentence is labeled once, on the first query inside it. */
const LABEL = { unlabeled: 0, mentioned: 1, requested: 2, declined: 3, cjk: 4 } as const;
/** The number of characters on each side of a span that the Japanese, Chinese and Korean classifiers receive. */
const CJK_LOOKBEHIND = 24;
const CJK_LOOKAHEAD = 80;
const KANA = /[ぁ-ヺ]/;
/** Hangul, and common characters that occur only in Chinese. */
const NOT_JAPANESE = /[가-힣们这请帮吗别]/;
/** A very long sentence is labeled in chunks, which overlap so that no clause is truncated. */
const CHUNK_LENGTH = 4096;
const CHUNK_OVERLAP = 512;

export function createIntentClassifier(prose: Prose): IntentClassifier {
  const text = prose.maskedText.toLowerCase();
  const labels = new Uint8Array(text.length);
  const labelsBySentence = new Map<string, Uint8Array>();
  const listLabels = labelProhibitionLists(text);
  // Applies to a sentence whose own language is unclear.
  const getPromptLanguage = createLazyGetter(() => detectLanguage(text.trimStart()));
  let hasKana: boolean | undefined;

  function getLabel(offset: number): number | undefined {
    if (labels[offset] !== LABEL.unlabeled) return labels[offset];
    const chunkStart = offset - (offset % CHUNK_LENGTH);
    const chunkEnd = chunkStart + CHUNK_LENGTH;
    const bounds = { start: chunkStart - CHUNK_OVERLAP, end: chunkEnd + CHUNK_OVERLAP };
    const { start, end } = findSentence(prose, offset, bounds);
    const sentence = text.slice(start, end);
    const sentenceLabels = labelsBySentence.get(sentence) ?? labelSentence(sentence, getPromptLanguage);
    labelsBySentence.set(sentence, sentenceLabels);
    const copyStart = Math.max(start, chunkStart);
    labels.set(sentenceLabels.subarray(copyStart - start, chunkEnd - start), copyStart);
    return labels[offset];
  }

  function classifyCjkIntent(start: number, end: number): Intent {
    const contextStart = Math.max(0, start - CJK_LOOKBEHIND);
    const before = text.slice(contextStart, start);
    const after = text.slice(end, end + CJK_LOOKAHEAD);
    hasKana ??= KANA.test(text);
    const context = text.slice(contextStart, end + CJK_LOOKBEHIND);
    if (hasKana && (KANA.test(context) || !NOT_JAPANESE.test(context))) return classifyJapaneseIntent(before, after);
    // Only refusals are detected in Korean and Chinese, so everything else counts as requested.
    return isDeclinedInKorean(after) || isDeclinedInChinese(before, after) ? 'declined' : 'requested';
  }

  return (start: number, end: number): Intent => {
    if (listLabels?.[start]) return listLabels[start] === LABEL.declined ? 'declined' : 'requested';
    if (isAdjacentToCjk(text, start, end)) return classifyCjkIntent(start, end);
    const label = getLabel(start);
    if (label === LABEL.cjk) return classifyCjkIntent(start, end);
    if (label === LABEL.declined) return 'declined';
    return label === LABEL.requested || getLabel(end - 1) === LABEL.requested ? 'requested' : 'mentioned';
  };
}

function isAdjacentToCjk(text: string, start: number, end: number): boolean {
  const previousOffset = text[start - 1] === ' ' ? start - 2 : start - 1;
  return isCjk(text, start) || isCjk(text, end) || isCjk(text, previousOffset);
}

function labelProhibitionLists(text: string): Uint8Array | undefined {
  const items = text.includes(':') || text.includes('\n') ? findProhibitedItems(text) : [];
  if (items.length === 0) return undefined;
  const labels = new Uint8Array(text.length);
  for (const { start, end, intent } of items) labels.fill(LABEL[intent], start, end);
  return labels;
}

function labelSentence(sentence: string, getPromptLanguage: LanguageGetter): Uint8Array {
  let lastLetterOffset = sentence.length - 1;
  while (lastLetterOffset > 0 && !getScript(sentence, lastLetterOffset)) lastLetterOffset--;
  const labels = new Uint8Array(sentence.length);
  // The last word determines the language, because Japanese and Korean sentences end with the verb.
  if (isCjk(sentence, lastLetterOffset)) return labels.fill(LABEL.cjk);
  const language = detectLanguage(sentence) ?? getPromptLanguage() ?? 'en';
  if (language !== 'en') {
    // Only refusals are detected in these languages, so everything else counts as requested.
    labels.fill(LABEL.requested);
    const refusals = findForeignRefusals(removeDiacritics(sentence), language);
    for (const { start, end } of refusals) labels.fill(LABEL.declined, start, end);
    return labels;
  }
  labels.fill(LABEL.mentioned);
  const { requested, declined } = classifyEnglishSentence(sentence);
  for (const { start, end } of requested) labels.fill(LABEL.requested, start, end);
  for (const { start, end } of declined) labels.fill(LABEL.declined, start, end);
  return labels;
}
