import { getScript } from './script.ts';

/** Whether the keyword starts with a wildcard. Python's `*args` and the glob `*.ts` are literal text. */
export function isSuffixKeyword(text: string): boolean {
  return text[0] === '*' && text !== '*args' && (text[1] === '_' || getScript(text, 1) !== undefined);
}
