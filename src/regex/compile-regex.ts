import { compileLinear } from './linear-engine.ts';
import { isAssertion, isQuantifier, tokenizeRegex } from './tokenize.ts';
import type { Regex } from './types.ts';

const MAX_NATIVE_STEPS = 5_000_000;
const MAX_PROGRAM_SIZE = 5000;
/** RE2 and PCRE syntax that JavaScript would read as literal text. */
const NON_JAVASCRIPT_TOKEN = /^(\\[AzZQpP]|\[.*\[:\w+:\])$/;

/** Throws unless both engines of `searcher.ts` accept `source`. */
export function compileRegex(text: string, source: string, flags: string): Regex {
  const tokens = tokenizeRegex(new RegExp(source, flags).source, flags);
  const invalidToken = tokens.find((token) => NON_JAVASCRIPT_TOKEN.test(token));
  if (invalidToken) throw new Error(`${invalidToken} is not JavaScript's syntax`);
  const size = computeProgramSize(tokens);
  if (size > MAX_PROGRAM_SIZE) {
    throw new Error(`it is too large with counted repeats expanded: ${size} steps; the maximum is ${MAX_PROGRAM_SIZE}`);
  }
  // Without the u flag, only the linear engine treats a surrogate pair as one character.
  const hasSurrogates = !flags.includes('u') && /[\ud800-\udfff]|\\ud[89a-f]/i.test(source);
  const regex = { text, source, flags, safeLength: hasSurrogates ? 0 : computeSafeLength(source, tokens), size };
  compileLinear(regex);
  return regex;
}

/** Compiles an item of `content`. A file's text is not normalized, and `^` and `$` match at each line. */
export function compileContentPattern(text: string): Regex {
  return compileUserRegex(text, text.replace(/^\(\?[im]+\)/, ''), 'im');
}

/** Compiles an item of `patterns`. */
export function compilePattern(text: string): Regex {
  // Prompts are normalized to NFKC with LF line endings, so the pattern's literals must be too, but not its syntax.
  // A backslash before a non-ASCII character is redundant, and would escape the backslash added here.
  const source = text
    .replace(/^\(\?i\)/, '')
    .replace(/(?:\\r|\r)(?=\\n|\n)|(\\[ -~]|\[(?:\\.|[^\]\\])*\])/g, '$1')
    .replace(/(\\[ -~])|\\(?=[^ -~])/g, '$1')
    .replace(/[^ -~]+/g, (run) => run.normalize('NFKC').replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  return compileUserRegex(text, source, 'i');
}

function compileUserRegex(text: string, source: string, flags: string): Regex {
  if (text.includes('\b')) throw new Error('in double quotes \\b is a backspace, so put the pattern in single quotes');
  if (/^\/.+\/g?i$/.test(text)) throw new Error('leave out the slashes and the flags: case is always ignored');
  const regex = compileRegex(text, source, /\\[pP]\{|\\u\{|[\ud800-\udbff]/.test(source) ? `${flags}u` : flags);
  const matcher = regex.safeLength > 0 ? new RegExp(source, regex.flags) : compileLinear(regex);
  if (matcher.test('')) throw new Error('it would match everything');
  return regex;
}

interface Group {
  alternativeCount: number;
  /** It contains a quantifier or an alternation. */
  hasBranches: boolean;
  /** It contains an alternation or a lazy quantifier. */
  hasPreference: boolean;
  /** It contains a subexpression that can match the empty string. */
  hasNullable: boolean;
}

function createGroup(): Group {
  return { alternativeCount: 1, hasBranches: false, hasPreference: false, hasNullable: false };
}

/**
 * A backtracking engine takes at most about `pathCount * (length + loopCount) ** loopCount / loopCount!` steps, where each
 * repeat is a loop, and each alternative or optional part multiplies the paths. A repeated group with branches has no bound.
 */
function computeSafeLength(source: string, tokens: string[]): number {
  let pathCount = source.length / 10 + 1;
  let loopCount = 0;
  const root = createGroup();
  const openGroups = [root];
  let closedGroup: Group | undefined;
  for (const [index, token] of tokens.entries()) {
    const quantifies = isQuantifier(token);
    if (quantifies && token[0] !== '?' && closedGroup?.hasBranches) return 0;
    // JavaScript rejects an empty iteration, as in `(|a)?`, and RE2 accepts it, so only one engine may run these.
    if (quantifies && closedGroup?.hasPreference && closedGroup.hasNullable) return 0;
    closedGroup = token === ')' ? openGroups.pop() : undefined;
    if (token[0] === '(') openGroups.push(createGroup());
    else if (closedGroup) pathCount *= closedGroup.alternativeCount;
    else if (token === '|') (openGroups.at(-1) ?? root).alternativeCount++;
    else if (token[0] === '?') pathCount *= 2;
    else if (quantifies) loopCount++;
    if (loopCount > 20) return 0;
    const isEmptyBranch = /^[(|]/.test(token) && /^[)|]/.test(tokens[index + 1] ?? '');
    for (const group of openGroups) {
      group.hasBranches ||= quantifies || token === '|';
      group.hasPreference ||= token === '|' || (quantifies && /.\?$/.test(token));
      group.hasNullable ||= isEmptyBranch || isAssertion(token) || /^(?:[*?]|\{0|\(\?<[=!])/.test(token);
    }
  }
  // Trying each start index is one more loop.
  if (!source.startsWith('^') || root.alternativeCount > 1 || loopCount === 0) loopCount++;
  for (let factor = 2; factor <= loopCount; factor++) pathCount /= factor;
  const maxLength = (MAX_NATIVE_STEPS / (pathCount * root.alternativeCount)) ** (1 / loopCount);
  return Math.max(0, Math.floor(maxLength) - loopCount) || 0;
}

function computeProgramSize(tokens: string[]): number {
  const groupStarts: number[] = [];
  let size = 0;
  let lastAtomSize = 1;
  for (const token of tokens) {
    const repeatCount = /^\{(?:\d+,)?(\d+)/.exec(token)?.[1];
    size += repeatCount ? lastAtomSize * Number(repeatCount) : 1;
    if (token[0] === '(') groupStarts.push(size);
    lastAtomSize = token === ')' ? size - (groupStarts.pop() ?? 0) : 1;
  }
  return size;
}
