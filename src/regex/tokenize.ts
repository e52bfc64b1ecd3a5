const UNICODE_ESCAPE = String.raw`\\[pPu]\{[^}]*\}`;
const TOKEN = [
  String.raw`\\u[dD][89abAB][\da-fA-F]{2}\\u[dD][c-fC-F][\da-fA-F]{2}`,
  String.raw`\\(?:u[\da-fA-F]{4}|x[\da-fA-F]{2}|c[a-zA-Z]|[0-3][0-7]{1,2}|[^])`,
  String.raw`\[(?:\\[^]|[^\]\\])*\]`,
  String.raw`\(\?(?:[ims\-]*:|<?[=!]|<[^>]+>)`,
  String.raw`(?:[*+?]|\{\d+(?:,\d*)?\})\??`,
  '[^]',
].join('|');

/** Splits a valid JavaScript regular expression into atoms, assertions, quantifiers, parentheses and bars. */
export function tokenizeRegex(source: string, flags: string): string[] {
  return source.match(new RegExp(flags.includes('u') ? `${UNICODE_ESCAPE}|${TOKEN}` : TOKEN, 'gu')) ?? [];
}

export function isQuantifier(token: string): boolean {
  return /^[*+?]|^\{\d/.test(token);
}

export function isAssertion(token: string): boolean {
  return /^(?:[$^]|\\[bB])$/.test(token);
}

/** Whether `token` consumes one character. */
export function isAtom(token: string): boolean {
  return !/^[()|]/.test(token) && !isQuantifier(token) && !isAssertion(token);
}
