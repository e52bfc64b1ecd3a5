import { findGapEnds, isVerbWithObject } from '../intent/phrase-gaps.ts';
import { listForeignLanguages } from '../text/foreign-inflection.ts';
import { type Keyword, type Phrase, parsePhrase } from '../text/keyword.ts';
import { MAX_WILDCARD_LENGTH, matchPhrase } from '../text/phrase-match.ts';
import { getRunLength, getScript, isCjk } from '../text/script.ts';
import type { Span } from '../text/span.ts';
import { isSuffixKeyword } from '../text/suffix-keyword.ts';
import { isWholeWord } from '../text/word-boundaries.ts';
import type { Prompt } from './prompt.ts';

const MAX_PHRASE_LENGTH = 200;

/** An occurrence of a keyword in the normalized text. */
interface KeywordSpan extends Span {
  /** The part whose intent is the intent of the occurrence. */
  head: Span;
  /** Deferred, because it may run the segmenter. */
  checkBoundaries: () => boolean;
}

/** Returns a function that matches `keyword` at an offset. With `allowsGaps`, words may separate a verb and its object. */
export function createKeywordMatcher(
  prompt: Prompt,
  keyword: Keyword,
  allowsGaps: boolean,
): (offset: number) => KeywordSpan | undefined {
  const { folded: text, cased } = prompt.normalized;
  const isSuffix = isSuffixKeyword(keyword.text);
  // A capitalized word is the last part of a camelCase name: *Test matches CartTest, but not "latest".
  const needsCapital = isSuffix && /^\*[A-Z][a-z]+\*?$/.test(keyword.text);
  const basePhrase = parsePhrase(keyword.text);
  let foreignPhrase: Phrase | undefined;

  function findSpanAtOffset(offset: number, phrase: Phrase): KeywordSpan | undefined {
    const adjacentEnd = matchPhrase(text, offset, phrase);
    const end = adjacentEnd ?? (allowsGaps ? matchWithGaps(text, offset, phrase) : undefined);
    if (end === undefined) return undefined;
    const wildcardLength = isSuffix ? getRunLength(text, offset - 1, -1, 'alphabet', MAX_WILDCARD_LENGTH) : 0;
    if (needsCapital && wildcardLength > 0 && cased[offset] !== keyword.text[1]) return undefined;
    const start = offset - wildcardLength;
    const openEnds = { isStartOpen: isSuffix, isEndOpen: phrase.isPrefix || phrase.isConjugated };
    return {
      start,
      end,
      head: findHead(text, { start, end }, phrase, adjacentEnd === undefined),
      checkBoundaries: () => isWholeWord(text, start, end, openEnds, prompt.boundaryCache),
    };
  }

  return (offset) => {
    const span = findSpanAtOffset(offset, basePhrase);
    if (span || keyword.text.length < 3 || isCjk(text, offset)) return span;
    // A keyword with a diacritic or in Cyrillic is not English, whatever the prompt's other words are.
    const languages = /[à-ӿ]/.test(keyword.text) ? listForeignLanguages() : prompt.getForeignLanguages();
    if (languages.length === 0) return undefined;
    foreignPhrase ??= parsePhrase(keyword.text, languages);
    return findSpanAtOffset(offset, foreignPhrase);
  };
}

function matchWithGaps(text: string, start: number, phrase: Phrase): number | undefined {
  if (phrase.wordForms.length < 2) return undefined;
  // Most occurrences of a verb have another object, so return before parsing the words after it.
  const following = text.slice(start + 1, start + MAX_PHRASE_LENGTH);
  if (!phrase.wordForms.at(-1)?.some((form) => following.includes(form.slice(0, 2)))) return undefined;
  const end = matchPhrase(text, start, phrase, (offset, wordIndex) => findGapEnds(text, offset, phrase, wordIndex));
  return end !== undefined && isVerbWithObject(text, start, end) ? end : undefined;
}

/** The verb determines the intent. It starts an English phrase, and ends a Japanese one. */
function findHead(text: string, { start, end }: Span, phrase: Phrase, hasGap: boolean): Span {
  if (!isCjk(text, end - 1) && !phrase.isConjugated) return { start, end: hasGap ? start + 1 : end };
  // In 画面が遷移しない, the subject's particle shows that the negation is no refusal.
  const particleIndex = text.slice(start, end).search(/(?<=[^ぁ-ん]{2})が/);
  if (particleIndex > 0) return { start, end: start + particleIndex };
  let rootEnd = end;
  // The Japanese classifier reads the conjugated ending, so the head stops before it.
  while (phrase.isConjugated && rootEnd > start + 1 && getScript(text, rootEnd - 1) === 'hiragana') rootEnd--;
  // Directly after a keyword, って would read as the quotative particle.
  if (phrase.isConjugated && text.startsWith('って', rootEnd)) return { start: rootEnd - 1, end: rootEnd - 1 };
  return { start: isCjk(text, start) ? start : rootEnd - 1, end: rootEnd };
}
