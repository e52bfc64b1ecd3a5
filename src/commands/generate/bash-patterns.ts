const INNERMOST_GROUP = /\((?:\?:)?([^()]*)\)(\??)/;
const LITERAL_COMMAND = /^\w(?:[\w @/:=-]|\\[./-])*$/;
const MAX_COMMANDS = 24;

/**
 * Expands a regular expression of literal words and alternations, such as `\bnpm\s+(install|i)\b`, into `commands`
 * entries. Returns undefined for any other pattern.
 */
export function convertBashPattern(pattern: string): string[] | undefined {
  const pending = [`(${pattern.replace(/\\s[+*]?/g, ' ').replace(/\\b|(?<!\[)\^|\$/g, '')})`];
  const commands = new Set<string>();
  for (let text = pending.shift(); text !== undefined; text = pending.shift()) {
    const group = INNERMOST_GROUP.exec(text);
    if (group) {
      const [match, body = '', optionalMark] = group;
      const [prefix, suffix] = [text.slice(0, group.index), text.slice(group.index + match.length)];
      for (const branch of [...body.split('|'), ...(optionalMark ? [''] : [])]) pending.push(prefix + branch + suffix);
    } else if (LITERAL_COMMAND.test(text.trim())) {
      commands.add(text.trim().replaceAll('\\', '').replace(/ +/g, ' '));
    } else {
      return undefined;
    }
    if (pending.length + commands.size > MAX_COMMANDS) return undefined;
  }
  return [...commands];
}
