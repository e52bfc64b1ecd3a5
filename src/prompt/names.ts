import { getScript, isCjk } from '../text/script.ts';
import type { Span } from '../text/span.ts';
import { matchRegions, type Region, type RegionKind } from './regions.ts';

const COMMON_DIRECTORY =
  /(?:^|\/)(?:src|lib|bin|dist|apps?|pkg|cmd|packages|internal|components|scripts|config|assets|public|vendor|utils|pages|services|modules|etc|usr|tmp|origin|upstream|feature|feat|bugfix|hotfix|chore)\//;
/** Text before or after `one/two` that marks it as a path rather than two alternatives. */
const PATH_CUES = {
  before: /\b(?:in|into|under|inside|from|at|cd|folder|directory|branch|file) `?$/i,
  after: /^`? ?(?:folder|directory|branch|配下|以下|フォルダ|ディレクトリ|ブランチ|目录|폴더)/,
};
const URL_WITH_SCHEME = /\b[a-z]{2,12}:\/\/[!#-&*-;=?-_a-~]*(?:[/=#][ァ-ー一-鿿가-힣]+|[\w/])/gi;
const URL_WITHOUT_SCHEME =
  /^(?:www\.|localhost:|[\w.+-]+@[\w-]+\.[a-z]|[a-z\d.-]+\.(?:com|org|net|io|dev|ai|co|jp|cn|kr|edu|gov)(?:[/:]|$))/;
const PRODUCT_NAME =
  /^(?:(?:node|vue|next|nuxt|react|three|d3|express|angular|ember|backbone|chart|nest|solid|alpine|moment|day|p5|pixi|auth)\.js|(?:asp|vb|ado)\.net|socket\.io|e\.g|i\.e)$/i;
const MISSING_SPACE =
  /^(?:[a-z]{2,}\.[A-Z][a-z']*|(?:[Oo][Kk]|[Tt]hanks|[Dd]one|[Yy]es|it|now|please|good|first)\.[A-Za-z']+)$/;
const FILE_EXTENSION = /\.[a-z][a-z\d]{0,11}(?:[:#][\dL:-]*|::.*)?$|\.[A-Z]{1,4}$/;
/** Parentheses of a function call, as opposed to those in "file(s)", "a.ts(3,1)" and a.md(日本語). */
const FUNCTION_CALL = /^\((?!s\))(?:\)|\w+[,)])/;
const METHOD_CALL = /^\((?!\d+,\d|[^ -~])/;
const MEMBER_ACCESS = /^(?:console|process|this|self|window|Math|JSON)\.(?![jt]sx?$|py$)/;
/** snake_case, key=value, a::b, --flag, $name, camelCase and kebab-case-names. */
const IDENTIFIER = /_|=|::|^--|^\$|^[a-z]+[A-Z]|-.*-/;
/** A hyphenated English phrase, which is not an identifier: "ready-to-deploy". */
const HYPHENATED_PHRASE = /^[a-z]+-(?:to|and|of|by|then)-[a-z-]+$/i;
const MAX_NAME_LENGTH = 1100;

/** Finds URLs with a scheme. Japanese prose may follow without a space, so CJK is allowed only in the last segment. */
export function findUrls(text: string): Region[] {
  return text.includes('://') ? matchRegions(text, URL_WITH_SCHEME, 'url') : [];
}

/** Finds paths, URLs without a scheme, and identifiers: words joined by something other than a space. */
export function findNames(text: string): Region[] {
  const regions: Region[] = [];
  const separator = /[/\\_@]|[.=$-][\w-]|::|[a-z][A-Z(]/g;
  let previousEnd = 0;
  for (let match = separator.exec(text); match; match = separator.exec(text)) {
    const candidate = expandToName(text, match.index, previousEnd);
    const span = trimPunctuation(text, candidate);
    const kind = span.end - span.start > 1 ? classifyName(text, span) : undefined;
    if (kind) regions.push({ start: span.start, end: span.end, kind });
    previousEnd = candidate.end;
    separator.lastIndex = Math.max(candidate.end, match.index + 1);
  }
  return regions;
}

function isNameCharacter(text: string, offset: number): boolean {
  return getScript(text, offset) === 'alphabet' || './\\_-@~$%+#=:[]*'.includes(text[offset] ?? ' ');
}

/** Returns the run of name characters around `offset`, starting no earlier than `minStart`. */
function expandToName(text: string, offset: number, minStart: number): Span {
  let start = offset;
  while (start > minStart && isNameCharacter(text, start - 1)) start--;
  let end = offset;
  let continuationLength: number;
  do {
    while (isNameCharacter(text, end)) end++;
    continuationLength = getPathContinuationLength(text, end);
    end += continuationLength;
  } while (continuationLength > 0);
  if (isCjk(text, start - 1)) start = findCjkNameStart(text, start, end, minStart);
  return { start, end };
}

/** Measures a parenthesized directory or a CJK remainder of a path at `offset`: app/(shop)/a.ts, docs/設計書.md. */
function getPathContinuationLength(text: string, offset: number): number {
  if (text[offset] !== '(' && !isCjk(text, offset)) return 0;
  if (!'/\\_-'.includes(text[offset - 1] ?? ' ')) return 0;
  const match = /^(?:\([\w.-]+\)\/|(?:[ァ-ー一-鿿가-힣\w/-]|[ぁ-ん](?![a-z]))+\.[a-z])/.exec(
    text.slice(offset, offset + 60),
  );
  return match?.[0].length ?? 0;
}

/** Includes a CJK base name before an extension (議事録.md), but not a word that is only adjacent to a name (修正a.md). */
function findCjkNameStart(text: string, start: number, end: number, minStart: number): number {
  const rest = text.slice(start, Math.min(end, start + 80));
  if (!/^(?:v?[\d_-][\w-]*|\/[^\w./][^.]*)?\.(?!env|git)[a-z]{1,4}\b/.test(rest)) return start;
  const before = text.slice(Math.max(minStart, start - 40), start);
  const name = /[ァ-ー一-鿿가-힣\w-]+$|[ぁ-んァ-ー一-鿿]*(?![のをてはがとで])[ぁ-ん]$/.exec(before);
  return start - (name?.[0].length ?? 0);
}

/** Removes sentence punctuation, Markdown emphasis and a leading label from the span. */
function trimPunctuation(text: string, { start, end }: Span): Span {
  // [id].tsx and _vars.scss start with punctuation that is part of the file name.
  const isPunctuatedFileName = !getScript(text, start) && /\.\w+\.?$/.test(text.slice(Math.max(start, end - 12), end));
  const leadingPunctuation = isPunctuatedFileName ? '*#=:' : '*#+=:_[';
  while (start < end && '.:]*-#=+_'.includes(text[end - 1] ?? '')) end--;
  while (start < end && leadingPunctuation.includes(text[start] ?? '')) start++;
  const label = /^(?:[A-Za-z]{2,}:(?=[A-Za-z./@])|[\w-]+=(?=[~.]*\/))/.exec(text.slice(start, end));
  return { start: start + (label?.[0].length ?? 0), end };
}

function classifyName(text: string, { start, end }: Span): RegionKind | undefined {
  const name = text.slice(start, Math.min(end, start + MAX_NAME_LENGTH));
  const hasDot = name.includes('.');
  // A product name, or two words joined by an ellipsis.
  if (hasDot && (PRODUCT_NAME.test(name) || /\w\.\.+[a-z]+$/i.test(name))) return undefined;
  if (URL_WITHOUT_SCHEME.test(name)) return 'url';
  if (name[0] === '@' || name.includes('\\')) return 'path';
  if (name.includes('/')) return isPath(name, text, start, end) ? 'path' : undefined;
  if (text[end] === '(' && (hasDot ? METHOD_CALL : FUNCTION_CALL).test(text.slice(end, end + 20))) return 'identifier';
  if (!hasDot) return IDENTIFIER.test(name) && !HYPHENATED_PHRASE.test(name) ? 'identifier' : undefined;
  if (MISSING_SPACE.test(name)) return undefined;
  return FILE_EXTENSION.test(name) && !MEMBER_ACCESS.test(name) ? 'path' : 'identifier';
}

/** Whether a `name` that contains a slash is a path. Prose also contains slashes: "lint/format", コミット/push. */
function isPath(name: string, text: string, start: number, end: number): boolean {
  if (name[0] === '/') {
    return name.includes('/', 1) || !isCjk(text, start - 1) || getScript(text, start - 1) === 'hiragana';
  }
  if (name.endsWith('/')) return getScript(text, end) !== 'katakana';
  if (COMMON_DIRECTORY.test(name)) return true;
  if (/[._~[]|-.*-|\/\d|\/[A-Z][a-z]+file$/.test(name) && !name.split('/').some((part) => PRODUCT_NAME.test(part))) {
    return true;
  }
  const hasPathCue =
    PATH_CUES.before.test(text.slice(Math.max(0, start - 12), start)) ||
    PATH_CUES.after.test(text.slice(end, end + 12));
  return hasPathCue && name === name.toLowerCase();
}
