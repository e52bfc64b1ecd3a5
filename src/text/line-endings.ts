/** Converts every line terminator to LF. */
export function normalizeLineEndings(text: string): string {
  return text.replace(/\r\n?|[\u2028\u2029]/g, '\n');
}

/** Returns a function that converts ascending indexes in `normalizeLineEndings(text)` to indexes in `text`. */
export function createCrlfIndexMapper(text: string): (index: number) => number {
  let removedCount = 0;
  let nextCrlf: number | undefined;
  return (index) => {
    nextCrlf ??= text.indexOf('\r\n');
    while (nextCrlf >= 0 && nextCrlf < index + removedCount) {
      removedCount++;
      nextCrlf = text.indexOf('\r\n', nextCrlf + 2);
    }
    return index + removedCount;
  };
}
