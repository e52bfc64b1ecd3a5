/** The number of characters that are examined on each side of the segment. */
const CONTEXT_LENGTH = 80;

/**
 * Whether the span is one whole segment of a code expression. A dotted name is code if it has a call, an `@` or a
 * camelCase member: `page.locator()`, `@Transactional`, `prisma.user.findMany`. Otherwise it may be a file name.
 */
export function isCodeSegment(text: string, start: number, end: number): boolean {
  // Most hits in a long list of paths end here, before the slower search for the start of the name.
  if (/[\w/\\-]/.test(text.charAt(start - 1) + text.charAt(end))) return false;
  const before = text.slice(Math.max(0, start - CONTEXT_LENGTH), start);
  const prefix = before.slice(before.search(/[\w.$@:/\\-]*$/));
  const suffix = /^[\w.$:/\\-]*\(?/.exec(text.slice(end, end + CONTEXT_LENGTH))?.[0].replace(/[.:]+$/, '') ?? '';
  if (!/(?:^|[.@$]|::)$/.test(prefix) || !/^(?:$|[.(]|::)/.test(suffix)) return false;
  const name = prefix + text.slice(start, end) + suffix;
  if (/[/\\-]|.@/.test(name)) return false;
  // A stack frame has a location in place of arguments: Tx.commit(Tx.java:4).
  if (name.endsWith('(')) return !/^\w+\.\w+:\d/.test(text.slice(end + suffix.length, end + CONTEXT_LENGTH));
  const hasFileExtension = /\.(?:[a-z\d]{1,4}|swift|scala|svelte|astro|proto|prisma|gradle|graphql)$/.test(name);
  return !hasFileExtension && /^@|\.\$?[a-z\d]*[A-Z]+[a-z]/.test(name);
}
