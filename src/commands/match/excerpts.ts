import stringWidth from 'string-width';
import type { Evidence } from '../../matching/results.ts';
import { color } from '../../terminal/output.ts';
import { escapeControls } from '../../util/strings.ts';

const MARGIN = 30;
const MAX_WIDTH = 70;

/** The prompt around the evidence, with the matches in color, or marked on the next line. */
export function formatExcerpts(prompt: string, evidence: Evidence[]): string[] {
  const spans = evidence
    .flatMap(({ start, end }) =>
      start === undefined || end === undefined ? [] : [{ start, end: Math.min(end, start + MAX_WIDTH) }],
    )
    .sort((a, b) => a.start - b.start);
  const lines: string[] = [];
  while (spans[0]) {
    const limit = spans[0].start + MAX_WIDTH;
    const overflowIndex = spans.findIndex(({ end }) => end > limit);
    lines.push(...formatExcerpt(prompt, spans.splice(0, overflowIndex < 0 ? spans.length : overflowIndex)));
  }
  return lines;
}

function formatExcerpt(prompt: string, spans: { start: number; end: number }[]): string[] {
  let offset = Math.max(0, (spans[0]?.start ?? 0) - MARGIN);
  let text = offset > 0 ? '…' : '';
  let marks = ' '.repeat(text.length);
  for (const { start, end } of spans.filter((span) => span.end > span.start)) {
    const before = escapeControls(prompt.slice(offset, start));
    const hit = escapeControls(prompt.slice(Math.max(offset, start), end));
    text += before + color.bold(color.red(hit));
    marks += ' '.repeat(stringWidth(before)) + '^'.repeat(stringWidth(hit));
    offset = Math.max(offset, end);
  }
  text += escapeControls(prompt.slice(offset, offset + MARGIN)) + (offset + MARGIN < prompt.length ? '…' : '');
  return color.red('^') !== '^' ? [text] : [text, marks];
}
