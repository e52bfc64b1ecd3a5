/** A range of UTF-16 offsets. `end` is exclusive. */
export interface Span {
  start: number;
  end: number;
}

/** Replaces each span with spaces, which preserves all offsets. `spans` must be sorted by `start`. */
export function maskSpans(text: string, spans: Span[]): string {
  let masked = '';
  for (const { start, end } of spans) masked += text.slice(masked.length, start) + ' '.repeat(end - start);
  return masked + text.slice(masked.length);
}
