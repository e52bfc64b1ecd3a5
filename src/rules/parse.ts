import { type Document, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } from 'yaml';
import { truncateText } from '../util/strings.ts';
import { compileRules } from './compile.ts';
import type { CompiledFile, KeyPath, Problem } from './rule.ts';
import { AliasLimitError, toData } from './yaml-data.ts';

const MAX_PROBLEMS = 100;

/** Fixes for hard-to-see causes, by the content of the offending line. They take precedence over other fixes. */
const FIXES_BY_LINE_CONTENT: [RegExp, string][] = [
  [/[\0\ufffd]/, 'save the file as UTF-8'],
  [/^```/, 'remove the Markdown code fence'],
  [/^[ -]*\t/, 'indent with spaces, not tabs'],
  [/^[ -]*(\w+:)?[\u3000\u00a0]/, 'replace the full-width or no-break space with a plain one'],
  [/^[ -]*\w+：/, 'replace the full-width colon with a plain one and a space'],
  [/^[ -]*\w+:[^\s]/, 'put a space after the colon'],
  [/^[ -]*(files|exists): *\[[^'"]*\{/, 'put a glob that has braces in quotes'],
  [/^[ -]*\w+: *［/, 'replace the full-width brackets with plain ones'],
];

/** Fixes for broken YAML, by the parser's error code. */
const SYNTAX_FIXES: Record<string, string> = {
  BAD_DQ_ESCAPE: 'put text that has backslashes in single quotes',
  BAD_SCALAR_START: 'put the value in quotes',
  BLOCK_AS_IMPLICIT_KEY: 'check the indentation, and put text that has a colon in quotes',
  MULTIPLE_DOCS: 'remove this ---',
};

export function parseRuleFile(fileText: string): CompiledFile {
  const text = normalizeBlankLines(fileText.replace(/\r\n?/g, '\n'));
  const lineCounter = new LineCounter();
  const lines = text.split('\n');
  const createDiagnostic = (offset: number, message: string, fix?: string): Problem => {
    const { line, col: column } = lineCounter.linePos(offset);
    const excerpt = truncateText(lines[line - 1] ?? '', 200);
    return {
      line,
      column,
      excerpt,
      message,
      fix: FIXES_BY_LINE_CONTENT.find(([cause]) => cause.test(excerpt))?.[1] ?? fix,
    };
  };

  try {
    // The parser's own check for repeated keys is quadratic, and would reject the whole file for an error in one rule.
    const document = parseDocument(text, {
      lineCounter,
      uniqueKeys: false,
      keepSourceTokens: true,
      prettyErrors: false,
    });
    const [error] = document.errors;
    if (error) {
      const message =
        error.code === 'MULTIPLE_DOCS' ? 'a second document begins here' : truncateText(error.message, 200);
      const fix = SYNTAX_FIXES[error.code] ?? 'check the indentation, brackets and quotes here and just above';
      return createFailedResult(
        createDiagnostic(error.pos[0], `broken YAML, so no rule in this file is used: ${message}`, fix),
      );
    }
    const { data, issues: lintIssues } = toData(document);
    const getLine = (path: KeyPath): number => lineCounter.linePos(getOffset(document, path, false)).line;
    const { options, rules, issues } = compileRules(data, getLine, lintIssues);
    const problems = issues
      .slice(0, MAX_PROBLEMS)
      .map(({ path, atKey = false, message, fix }) => createDiagnostic(getOffset(document, path, atKey), message, fix))
      .sort((a, b) => (a.line ?? 0) - (b.line ?? 0));
    if (issues.length > MAX_PROBLEMS) problems.push({ message: `and ${issues.length - MAX_PROBLEMS} more problems` });
    return { options, rules, problems };
  } catch (error) {
    if (!(error instanceof AliasLimitError)) throw error;
    return createFailedResult({ message: `no rule in this file is used: ${error.message}` });
  }
}

/** Removes what the parser would reject: non-ASCII spaces and tabs on empty lines, and a trailing `---`. Preserves offsets. */
export function normalizeBlankLines(text: string): string {
  const lines = text.replace(/^[ \t\u3000\u00a0]+(?=#|$)/gm, (whitespace) => ' '.repeat(whitespace.length));
  return lines.trimEnd().endsWith('\n---') ? lines.trimEnd().slice(0, -3) : lines;
}

function createFailedResult(problem: Problem): CompiledFile {
  return { options: {}, rules: [], problems: [problem] };
}

/** Returns the offset of the node at `path`, or of its nearest existing ancestor. */
function getOffset(document: Document, path: KeyPath, atKey: boolean): number {
  let node: unknown = document.contents;
  for (const [depth, part] of path.entries()) {
    const pair = isMap(node) ? node.items.findLast(({ key }) => isScalar(key) && key.source === part) : undefined;
    const child = isSeq(node) ? node.items[Number(part)] : atKey && depth === path.length - 1 ? pair?.key : pair?.value;
    if (!isNode(child)) break;
    node = child;
  }
  return (isNode(node) && node.range?.[0]) || 0;
}
