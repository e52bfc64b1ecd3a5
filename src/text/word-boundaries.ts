import { createLazyGetter } from '../util/values.ts';
import { getRunLength, getScript, type Script } from './script.ts';

/** Particles and the first syllables of verb endings, which Korean attaches to a noun without a space. */
const KOREAN_SUFFIX =
  /^(?:[을를이가은는도만에의와과로랑나야요좀들용중후전시]$|[하해했할한함합되돼됐될된됨됩에]|으로|로[는도서]|부터|까지|부탁|처럼|보다|마다|없이|말고|빼고|시[켜키]|[이인입][랑나야에라고지면가데니]|들[을이은도의에]|만[은이을해]|[중후전시][에이인입]|좀)/;
/** The end of a longer word: an English particle (로그인, 로그아웃), or one syllable and a Korean particle. */
const KOREAN_WORD_REMAINDER = /^(?:[인온]|아웃|오프|.(?:[을를은는에하해했]|[이가]$|으로))/;
/** ㄹ as the final consonant of one syllable and the initial consonant of the next, in NFD. */
const DOUBLED_L = '\u11af\u1105';
/** English prefixes, which form a different word: ポート does not match インポート. */
const KATAKANA_PREFIX = /(?:^|[^ァ-ー])(?:イン|エン|アン|ユニ|トランス|インター|オーバー|アップ|ダウン)$/;
/** Modifiers whose compounds are single entries in the segmenter's dictionary: メッセージ matches エラーメッセージ. */
const KATAKANA_MODIFIER = /(?:エラー|メール|テキスト|システム|クライアント|バックアップ)$/;
/** The segmenter treats any run of up to eight katakana as one word. This padding forces a dictionary lookup. */
const KATAKANA_PADDING = 'システム';
/** The number of characters on each side of an offset that the segmenter receives. */
const CONTEXT_LENGTH = 8;
/** Bounds the time per prompt: once this many distinct windows are segmented, any other window has no boundary. */
const MAX_SEGMENTED_WINDOWS = 2000;

/** Maps each segmented window of text to the offsets of its word boundaries. */
export type BoundaryCache = Map<string, number[]>;

export const getSegmenter: () => Intl.Segmenter = createLazyGetter(
  () => new Intl.Segmenter('ja', { granularity: 'word' }),
);

/** Checks the word boundaries of a match in scripts without spaces. A change of script is always a boundary. */
export function isWholeWord(
  text: string,
  start: number,
  end: number,
  { isStartOpen, isEndOpen }: { isStartOpen: boolean; isEndOpen: boolean },
  cache: BoundaryCache,
): boolean {
  const firstScript = isStartOpen ? undefined : getScript(text, start);
  if (firstScript && firstScript !== 'alphabet' && !startsWord(text, start, end, firstScript, cache)) return false;
  const lastScript = getScript(text, end - 1);
  if (isEndOpen || !lastScript || lastScript === 'alphabet') return true;
  return endsWord(text, start, end, lastScript, cache);
}

function startsWord(text: string, start: number, end: number, script: Script, cache: BoundaryCache): boolean {
  const precedingLength = getRunLength(text, start - 1, -1, script, 2);
  if (precedingLength === 0) return true;
  if (script === 'katakana') return startsKatakanaWord(text, start, end, cache);
  if (script !== 'hangul') return isSegmentBoundary(text, start, script, cache);
  // 재 is the prefix "re-".
  if (precedingLength === 1) return text[start - 1] === '재';
  // Two preceding syllables are a separate word (코드리뷰), unless a doubled ㄹ spans the boundary (카탈로그).
  const adjacentSyllables = text.slice(start - 1, start + 1).normalize('NFD');
  return !adjacentSyllables.includes(DOUBLED_L);
}

function startsKatakanaWord(text: string, start: number, end: number, cache: BoundaryCache): boolean {
  const before = text.slice(Math.max(0, start - CONTEXT_LENGTH), start);
  if (KATAKANA_PREFIX.test(before)) return false;
  if (KATAKANA_MODIFIER.test(before)) return true;
  // Seven katakana are a compound (スモークテスト), unless the dictionary has them as one word (プラットフォーム).
  const mayBeCompound = end - start >= 3 && getRunLength(text, end - 1, -1, 'katakana', 7) === 7;
  return isSegmentBoundary(text, start, 'katakana', cache, mayBeCompound ? KATAKANA_PADDING : '');
}

function endsWord(text: string, start: number, end: number, script: Script, cache: BoundaryCache): boolean {
  const suffix = text.slice(end, end + getRunLength(text, end, 1, script, 4));
  if (suffix === '') return true;
  const isLongMatch = getRunLength(text, end - 1, -1, script, Math.min(3, end - start)) === 3;
  if (script === 'hangul') return KOREAN_SUFFIX.test(suffix) || startsKoreanNoun(suffix, end - start, isLongMatch);
  // The segmenter treats many compounds as one word (テストケース). メント ("-ment") derives a different word.
  if (script === 'katakana' && isLongMatch && (suffix === 'ー' || suffix.length >= 3)) {
    return !suffix.startsWith('メント');
  }
  // Hiragana after a verb stem continues its inflection: 直して, 直してください.
  if (script === 'hiragana' && getScript(text, start) !== 'hiragana') return true;
  return isSegmentBoundary(text, end, script, cache);
}

/** Whether `suffix` is a second noun that is written without a space: 커밋메시지. */
function startsKoreanNoun(suffix: string, matchLength: number, isLongMatch: boolean): boolean {
  return suffix.length >= 2 && (isLongMatch || (matchLength >= 2 && !KOREAN_WORD_REMAINDER.test(suffix)));
}

function isSegmentBoundary(text: string, offset: number, script: Script, cache: BoundaryCache, padding = ''): boolean {
  const precedingLength = getRunLength(text, offset - 1, -1, script, CONTEXT_LENGTH);
  const followingLength = getRunLength(text, offset, 1, script, CONTEXT_LENGTH);
  const window = padding + text.slice(offset - precedingLength, offset + followingLength);
  let boundaries = cache.get(window);
  if (!boundaries && cache.size < MAX_SEGMENTED_WINDOWS) {
    boundaries = Array.from(getSegmenter().segment(window), ({ index }) => index);
    cache.set(window, boundaries);
  }
  return boundaries?.includes(padding.length + precedingLength) ?? false;
}
