import type { RE2JS } from 're2js';
import type { Regex } from './types.ts';

type Span = [start: number, end: number];

/** Runs the regular expressions of rules within a shared time budget. */
export interface Searcher {
  /** Whether there is a match for which `accept` returns true. False on timeout. */
  search(regex: Regex, text: string, accept?: (...span: Span) => boolean): Promise<boolean>;
  /** The `text` of each expression that timed out. */
  timedOutPatterns: Set<string>;
}

const TIMEOUT_MS = 2000;
/** Program size times input length. In the linear engine's worst case, this is three seconds. */
const MAX_LINEAR_COST = 300_000_000;
/** Accented Latin, Greek, Cyrillic, Armenian, Hebrew and Arabic letters. Ranges compile faster than `\p{…}`. */
const NON_ASCII_LETTER = /[À-ÖØ-öø-ɏΆΈ-ҁҊ-Ֆա-ևא-תء-يḀ-ᾼ\u212a]/;

// A rule is reused while its file is unchanged, which in the plugin is many prompts.
const nativeCache = new WeakMap<Regex, RegExp>();
const linearCache = new WeakMap<Regex, Promise<RE2JS>>();

export function createSearcher(): Searcher {
  const timedOutPatterns = new Set<string>();
  let elapsedMs = 0;

  async function search(regex: Regex, text: string, accept?: (...span: Span) => boolean): Promise<boolean> {
    const startTime = Date.now();
    const hasTimedOut = (): boolean => elapsedMs + Date.now() - startTime > TIMEOUT_MS;
    try {
      const needsMarkers = /\\[bB]/.test(regex.source) && NON_ASCII_LETTER.test(text);
      const spans = hasTimedOut() ? undefined : await (needsMarkers ? findMarkedSpans : findSpans)(regex, text);
      for (const span of spans ?? []) {
        if (!accept || accept(...span)) return true;
        if (hasTimedOut()) break;
      }
      if (!spans || (accept && hasTimedOut())) timedOutPatterns.add(regex.text);
      return false;
    } finally {
      elapsedMs += Date.now() - startTime;
    }
  }

  return { search, timedOutPatterns };
}

/** Like `findSpans`, but `\b` and `\B` count non-ASCII letters as word characters. */
async function findMarkedSpans(regex: Regex, text: string): Promise<IteratorObject<Span> | undefined> {
  const { createIndexMapper, markBoundaries, removeBoundaries, toMarkedRegex } = await import('./word-boundaries.ts');
  const candidates = await findSpans(removeBoundaries(regex), text);
  if (!candidates || candidates.next().done) return candidates;
  const marked = markBoundaries(text, NON_ASCII_LETTER);
  const mapIndex = createIndexMapper(marked);
  return (await findSpans(toMarkedRegex(regex), marked))?.map(([start, end]) => [mapIndex(start), mapIndex(end)]);
}

/** Returns undefined if the cost would exceed `MAX_LINEAR_COST`. */
async function findSpans(regex: Regex, text: string): Promise<IteratorObject<Span> | undefined> {
  // The native engine starts fast but can backtrack exponentially, so it gets only short input. Without the u flag it
  // would split a surrogate pair, which the linear engine reads as one character.
  const input = text.toWellFormed();
  const splitsPairs = !regex.flags.includes('u') && /[\ud800-\udbff]/.test(input) && mayMatchSurrogate(regex);
  if (input.length <= regex.safeLength && !splitsPairs) return findNativeSpans(regex, input);
  if (regex.size * input.length > MAX_LINEAR_COST) return undefined;
  const program =
    linearCache.get(regex) ?? import('./linear-engine.ts').then(({ compileLinear }) => compileLinear(regex));
  linearCache.set(regex, program);
  return findLinearSpans(await program, input);
}

function mayMatchSurrogate({ source }: Regex): boolean {
  return /\.|\[\^|\\[BDSWu]|-[\ue000-\uffff]/.test(source);
}

function* findNativeSpans(regex: Regex, text: string): Generator<Span, undefined> {
  const native = nativeCache.get(regex) ?? new RegExp(regex.source, `${regex.flags}g`);
  nativeCache.set(regex, native);
  if (text.search(native) < 0) return;
  for (const match of text.matchAll(native)) {
    if (!isInsidePair(text, match.index)) yield [match.index, match.index + match[0].length];
  }
}

function* findLinearSpans(program: RE2JS, text: string): Generator<Span, undefined> {
  // `test` is ten times as fast as `find`, and most patterns do not match.
  if (!program.test(text)) return;
  for (const matcher = program.matcher(text); matcher.find();) {
    if (!isInsidePair(text, matcher.start())) yield [matcher.start(), matcher.end()];
  }
}

/** Either engine can report an empty match between the halves of a surrogate pair. */
function isInsidePair(text: string, index: number): boolean {
  return (text.charCodeAt(index) & 0xfc00) === 0xdc00;
}
