import type { Region, RegionKind } from './regions.ts';

/** Code fences, HTML comments, and the tags in which the host, an editor or another program wraps its own text. */
const BLOCK_OPENER =
  /```+|~~~+|"""|<!--|<((?:system[-_]|ide_|pasted_|task-notification|cross-session-|teammate-|local-command-|bash-|command-(?:name|message)|user-prompt-submit)[\w-]{0,40})(?:\s[^<>]{0,500})?>/g;
/** Tag names that users write to structure their own request. */
const REQUEST_TAG = /task|instruct|request|require|goal|objective|prompt|query|question|step|todo|args/;

/** Finds delimited blocks. An unclosed block extends to the end of `text`. */
export function findBlocks(text: string): Region[] {
  const regions: Region[] = [];
  const pattern = new RegExp(BLOCK_OPENER);
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const [opener, tagName] = match;
    const start = match.index;
    if (isOpenerInProse(text, opener, start)) continue;
    const end = findBlockEnd(text, opener, tagName, start);
    regions.push({ start, end, kind: getBlockKind(opener, tagName) });
    pattern.lastIndex = end;
  }
  return regions;
}

function getBlockKind(opener: string, tagName: string | undefined): RegionKind {
  if (opener === '"""' || tagName?.startsWith('pasted')) return 'paste';
  return tagName ? 'tag' : 'code';
}

function findBlockEnd(text: string, opener: string, tagName: string | undefined, start: number): number {
  const contentStart = start + opener.length;
  if (tagName) return findTagEnd(text, getClosingTagPrefix(text, tagName, opener, contentStart), contentStart);
  if (opener === '<!--') return skipPastDelimiter(text, '-->', contentStart);
  return findFenceEnd(text, opener, start);
}

/** Whether `opener` is only mentioned in a sentence, or is a run of tildes that lengthens a vowel. */
function isOpenerInProse(text: string, opener: string, start: number): boolean {
  if (opener[0] === '<') return text[start - 1] === '`';
  if (startsLine(text, start)) return false;
  return opener[0] === '~' || (opener === '```' && text[start + 3] === ' ' && !text.includes(opener, start + 3));
}

/** Finds HTML and XML elements, and unclosed tags with attributes. A lone `<Header>` is prose. */
export function findMarkup(text: string): Region[] {
  const regions: Region[] = [];
  // Precomputed, so that each unclosed tag does not scan to the end of `text`.
  const lastClosingOffsets = new Map<string | undefined, number>();
  for (const match of text.matchAll(/<\/([\w:-]+)/g)) lastClosingOffsets.set(match[1], match.index);
  const pattern = /<([A-Za-z][\w:-]{0,60})(?:\s[^<>]{0,500})?\/?>/g;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    const [opener, tagName = ''] = match;
    const isClosed = (lastClosingOffsets.get(tagName) ?? -1) >= pattern.lastIndex && !opener.endsWith('/>');
    if (isClosed && !REQUEST_TAG.test(tagName)) pattern.lastIndex = findTagEnd(text, `</${tagName}`, pattern.lastIndex);
    if (isClosed || opener.includes('=')) regions.push({ start: match.index, end: pattern.lastIndex, kind: 'code' });
  }
  return regions;
}

function findTagEnd(text: string, closingTagPrefix: string, contentStart: number): number {
  return skipPastDelimiter(text, '>', skipPastDelimiter(text, closingTagPrefix, contentStart));
}

/** The closing tag of pasted content repeats its id, so that a nested paste does not close the outer one. */
function getClosingTagPrefix(text: string, tagName: string, opener: string, contentStart: number): string {
  const prefix = `</${tagName}`;
  if (tagName !== 'pasted_content') return prefix;
  const hasAttributes = text[text.indexOf(prefix, contentStart) + prefix.length] === ' ';
  return hasAttributes ? `</${opener.slice(1, -1)}` : prefix;
}

/** A fence closes on its opening line, or at the start or end of a later line. */
function findFenceEnd(text: string, fence: string, start: number): number {
  let end = skipPastDelimiter(text, fence, start + fence.length);
  if (text.slice(start, end).includes('\n')) {
    while (!startsLine(text, end - fence.length) && !endsLine(text, end)) end = skipPastDelimiter(text, fence, end);
  }
  while (text[end] === fence[0]) end++;
  return end;
}

function startsLine(text: string, offset: number): boolean {
  let previousOffset = offset - 1;
  while (text[previousOffset] === ' ' || text[previousOffset] === '\t') previousOffset--;
  return previousOffset < 0 || text[previousOffset] === '\n';
}

function endsLine(text: string, offset: number): boolean {
  return /^[ \t]*(?:[\r\n]|$)/.test(text.slice(offset, offset + 8));
}

/** Returns the offset after the next `delimiter`, or `text.length` if there is none. */
function skipPastDelimiter(text: string, delimiter: string, start: number): number {
  const offset = text.indexOf(delimiter, start);
  return offset < 0 ? text.length : offset + delimiter.length;
}
