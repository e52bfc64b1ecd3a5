import { MODEL_TEXT_PATTERN } from '../messages/model-text.ts';
import { NOTICE_PATTERN } from '../messages/user-text.ts';
import { matchRegions, type Region, type RegionKind } from './regions.ts';
import { isSeparatorLine, isUserProse, SHELL_PROMPT, TOOL_MESSAGE } from './terminal-output.ts';

interface LineFormat {
  kind: RegionKind;
  /** Matches the first line, without its indentation. */
  firstLine: RegExp;
  /** Matches each subsequent line of the same region, with its indentation. */
  continuation?: Pick<RegExp, 'test'>;
}

/** Hook output as the host displays it or passes it to the model, to the end of the line. */
const HOOK_OUTPUT = new RegExp(
  `(?:(?:UserPromptSubmit|ToolUse(?::\\w+)?) (?:hook[ a-z]{0,20}|says):|${MODEL_TEXT_PATTERN}|${NOTICE_PATTERN}).*`,
  'g',
);

/** An indented line continues the preceding line. */
const INDENTED_LINE = /^(?: {2}|\t)/;

/** The only format that also applies to a single-line prompt. */
const BLOCK_QUOTE: LineFormat = { kind: 'quote', firstLine: /^>/ };

const LINE_FORMATS: LineFormat[] = [
  BLOCK_QUOTE,
  // The output of a command extends to a blank line or to the user's next sentence.
  {
    kind: 'paste',
    firstLine: SHELL_PROMPT,
    continuation: { test: (line) => line !== '' && (INDENTED_LINE.test(line) || !isUserProse(line)) },
  },
  { kind: 'paste', firstLine: TOOL_MESSAGE, continuation: INDENTED_LINE },
  {
    kind: 'paste', // a diff
    firstLine: /^(?:diff --git |@@ -\d|--- (?:a\/|\/dev)|\+\+\+ \S)/,
    continuation: /^(?:[ +\\-]|@@|index |(?:new|deleted) file |similarity |rename (?:from|to) |$)/,
  },
  {
    kind: 'paste', // a stack trace or a compiler diagnostic: `at f (a.js:1:2)`, `KeyError:`, `a.c:4:2: `
    firstLine:
      /^(?:Traceback \(|File ".*", line \d|at \S+ ?\(.*\)$|at .*:\d+\)?$|#\d+ +(?:\/|0x)|E {3}|goroutine \d|Caused by:|Exception in |[\w.]*(?:Error|Exception)(?: \[\w+\])?:|(?:error|warning|fatal|panic|remote)(?:\[\w+\]| TS\d+)?: |[\w./-]+\.\w+[:(]\d+[:,]\d*(?:in|\))?:? )/,
    continuation: INDENTED_LINE,
  },
  {
    kind: 'paste', // log or terminal output: a timestamp, a level, `npm ERR!`, a check mark, a commit hash
    firstLine:
      /^(?:\[?\d{4}[-/]\d\d[-/]\d\d[T ]\d\d:|(?:\[|[A-Z][a-z]{2} +\d+ )?\d\d:\d\d:\d\d|\[?(?:INFO|WARN|WARNING|ERROR|DEBUG|TRACE|FATAL|FAIL|FAILED|PASS)[\]: ]|\[(?:info|warn|error|debug)\]|(?:time|ts|level)=\S+ \w+=|##\[|PS [A-Z]:|[\d.]{7,15} - |npm (?:ERR!|WARN|error|warn) |(?:---|===) [A-Z]{3}|[$❯➜⏺⎿✓✔✗✘✕●│┃├└╭╰] |(?=[a-f]*\d)[\da-f]{7,40} |commit [\da-f]{40}|On branch \S+$)/,
    continuation: INDENTED_LINE,
  },
  {
    kind: 'code', // a comment, a JSON field, a declaration, an import, an assignment, a call, a statement
    firstLine:
      /^(?:\/\/|\/\*|#include|#!|[}\]][,;)]*$|"[^"]+": |(?:const|let|var) \w+ ?[=:]|import .*(?:from ['"]|;$)|from \S+ import |(?:def|class) \w+(?:\(.*)?:$|[\w.]+ [:+]?= \S+$|[\w.]+\(.*\)$|.*(?:\{|\);)$|(?:return\b|[A-Z]{4,}\b|[^=]* = ).*;$)/,
    continuation: INDENTED_LINE,
  },
];

/** A Markdown indented code block. The limit of 8 spaces excludes text that follows a masked tag. */
const INDENTED_CODE: LineFormat = { kind: 'code', firstLine: /^(?: {4,8}|\t)[A-Za-z]/, continuation: /^(?: {4}|\t)/ };

/** Only this many characters of each line are tested. */
const MAX_TESTED_LENGTH = 400;

/** Finds lines that were pasted or quoted without a fence. */
export function findPastedLines(text: string): Region[] {
  const regions: Region[] = [];
  const formats = text.trim().includes('\n') ? LINE_FORMATS : [BLOCK_QUOTE];
  let format: LineFormat | undefined;
  let followsBlankLine = false;
  /** The end of the last pasted line, if only lines that may be output follow it. */
  let pasteEnd: number | undefined;
  let followsCommand = false;
  let start = 0;
  while (start < text.length) {
    const newlineOffset = text.indexOf('\n', start);
    const end = newlineOffset < 0 ? text.length : newlineOffset;
    const line = text.slice(start, Math.min(end, start + MAX_TESTED_LENGTH)).trimEnd();
    if (!format?.continuation?.test(line)) {
      const unindented = line.trimStart();
      format = unindented === '' ? undefined : formats.find(({ firstLine }) => firstLine.test(unindented));
      if (!format && followsBlankLine && INDENTED_CODE.firstLine.test(line)) format = INDENTED_CODE;
    }
    followsBlankLine = line === '';
    followsCommand = format?.firstLine === SHELL_PROMPT || (followsCommand && !followsBlankLine);
    // After a blank line, a dash starts the user's own list, not a removed line of a diff.
    if (line === '' && text.startsWith('- ', end + 1)) format = undefined;
    // Lines between two pasted lines belong to the same output.
    if (format) regions.push({ start: format.kind === 'paste' ? (pasteEnd ?? start) : start, end, kind: format.kind });
    if (format) pasteEnd = format.kind === 'paste' ? end : undefined;
    else if (pasteEnd !== undefined && (isSeparatorLine(line) || (!followsCommand && isUserProse(line))))
      pasteEnd = undefined;
    start = end + 1;
  }
  return regions;
}

export function findHookOutput(text: string): Region[] {
  return matchRegions(text, HOOK_OUTPUT, 'echo');
}
