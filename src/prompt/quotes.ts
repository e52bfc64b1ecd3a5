import { getScript } from '../text/script.ts';
import type { Region, RegionKind } from './regions.ts';

export const QUOTE_MARK = /["'“「『«《〝„]/;
const QUOTATION =
  /"[^"]{1,2000}"|“[^“”]{1,2000}”|「[^「」]{1,2000}」|『[^『』]{1,2000}』|[«《〝„][^«《〝„»》〟“]{1,2000}[»》〟“]|\B'[^\s'](?:[^'\n]|\b'\b){0,300}'\B/g;
/** One word in quotes is emphasis: Run "lint". */
const SINGLE_WORD = /^(?:[!-~]+|[ァ-ー]+|[一-鿿]{1,2}|[가-힣]{1,3})$/;
const QUOTED_PATH = /^(?:[^\s/\\]*[/\\][^\n:]*|\S+)\.[a-z]\w{0,7}$/;
/** Text before or after a quotation that marks it as a command to run. */
const COMMAND_CUES = {
  before: /(?:\b(?:run|execute|do|use|try)|运行|执行):? ?$/i,
  after: /^ ?(?:を?(?:実行|叩|走らせ|して|お願い)|[을를]? ?실행|fail)/,
};
/** Text before or after a quoted word that marks it as a literal, such as a label. */
const LITERAL_CUES = {
  before:
    /(?:\b(?:word|label|text|string|title|heading|says?|reads|named|called|titled|labell?ed|rename|change|replace|spell|translate)(?: from| to)?:? |(?:文言|ラベル|見出し|タイトル)[をはの]|": ?|\w[=(]|[[{])$/i,
  after:
    /^: ?["\d[{]|^ ?(?:(?:button|label|tab|link|heading|means?)\b|という|って(?:いう|何|どう)|ボタン|の(?:文言|意味)|から「|を「|这个词|按钮|이?라는|버튼)/,
};
const CONTEXT_LENGTH = 20;

/** Finds quoted text, except an emphasized word or a command that is part of the request. */
export function findQuotes(text: string): Region[] {
  const regions: Region[] = [];
  const trimmedLength = text.trim().length;
  const pattern = new RegExp(QUOTATION);
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const start = match.index + 1;
    const end = pattern.lastIndex - 1;
    // An inch mark does not open a quotation: 5" wide.
    if (text[match.index] === '"' && getScript(text, match.index - 1) === 'alphabet' && text[start] === ' ') {
      pattern.lastIndex = start;
    } else if (match[0].length < trimmedLength) {
      const before = text.slice(Math.max(0, start - CONTEXT_LENGTH), start - 1);
      const after = text.slice(end + 1, end + CONTEXT_LENGTH);
      const kind = classifyQuotation(text.slice(start, end), before, after);
      if (kind) regions.push({ start, end, kind });
    }
  }
  return regions;
}

/** Returns undefined if `content` counts as prose. */
function classifyQuotation(content: string, before: string, after: string): RegionKind | undefined {
  if (before.endsWith('@')) return 'path';
  if (SINGLE_WORD.test(content)) {
    if (/[./\\]\w/.test(content)) return undefined;
    return LITERAL_CUES.before.test(before) || LITERAL_CUES.after.test(after) ? 'text' : undefined;
  }
  if (QUOTED_PATH.test(content) && !content.includes('://')) return 'path';
  return COMMAND_CUES.before.test(before) || COMMAND_CUES.after.test(after) ? undefined : 'quote';
}
