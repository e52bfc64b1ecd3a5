/** A here-string, a quoted string, a block comment, an assignment, a call operator, or one special character. */
const TOKEN =
  /@(["'])\n([\s\S]*?)(?:\n\1@|$)|'(?:[^']|'')*'?|"(?:[^"`]|`[\s\S])*"?|<#[\s\S]*?(?:#>|$)|#.*|\$[\w:]+ ?= ?(?=[A-Za-z&])|(?<![&>])& |`[\s\S]|\$?[({]|[)}\\]/g;

/** Rewrites a PowerShell or cmd script so that a POSIX parser finds its commands, arguments and redirections. */
export function translatePowerShell(script: string): string {
  return script.replace(TOKEN, (token: string, _quote: string | undefined, hereString: string | undefined) => {
    if (hereString !== undefined) return quoteWord(hereString);
    if (token[0] === "'") return quoteWord(token.slice(1).replace(/'$/, '').replaceAll("''", "'"));
    if (token[0] === '"') return token.replaceAll('\\', '/').replace(/`([\s\S])/g, '\\$1');
    if (token === '`\n') return ' ';
    if (token[0] === '`') return `\\${token[1]}`;
    if (token === '\\') return '/';
    // Brackets delimit script blocks and subexpressions, which hold commands of their own.
    return '\n';
  });
}

function quoteWord(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}
