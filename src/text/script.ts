/** `alphabet` covers digits and every script that separates words with spaces. Thai does not, so it counts as `han`. */
export type Script = 'alphabet' | 'hiragana' | 'katakana' | 'han' | 'hangul';

/** Compares code ranges, because V8 takes 0.3 ms to compile each regular expression with a Unicode property. */
export function getScript(text: string, offset: number): Script | undefined {
  if (offset < 0 || offset >= text.length) return undefined;
  const code = text.charCodeAt(offset);
  if (code < 0xc0) {
    const lowercaseCode = code | 0x20;
    const isLetter = lowercaseCode >= 0x61 && lowercaseCode <= 0x7a;
    return isLetter || (code >= 0x30 && code <= 0x39) ? 'alphabet' : undefined;
  }
  if (code >= 0xe00 && code <= 0xeff) return 'han';
  if (code < 0x2000) return code === 0xd7 || code === 0xf7 ? undefined : 'alphabet';
  if (code >= 0x3041 && code <= 0x309f) return 'hiragana';
  if (code >= 0x30a1 && code <= 0x30ff) return code === 0x30fb ? undefined : 'katakana';
  if ((code >= 0x3400 && code <= 0x9fff) || code === 0x3005) return 'han';
  return code >= 0xac00 && code <= 0xd7a3 ? 'hangul' : undefined;
}

export function isCjk(text: string, offset: number): boolean {
  const script = getScript(text, offset);
  return script !== undefined && script !== 'alphabet';
}

/** Counts up to `limit` consecutive characters of `script` from `offset`, forward (`step` 1) or backward (-1). */
export function getRunLength(text: string, offset: number, step: 1 | -1, script: Script, limit = Infinity): number {
  let length = 0;
  while (length < limit && getScript(text, offset + length * step) === script) length++;
  return length;
}
