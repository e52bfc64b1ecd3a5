import { styleText } from 'node:util';
import { relative } from 'pathe';
import stringWidth from 'string-width';
import type { Workspace } from '../engine/workspace.ts';
import { type FileProblem, formatLocation, listProblems } from '../rules/load.ts';
import { escapeControls } from '../util/strings.ts';

const STYLES = ['bold', 'dim', 'red', 'green', 'yellow', 'cyan'] as const;

type Styles = Record<(typeof STYLES)[number], (text: string) => string>;
export type Level = 'error' | 'warning';

function createStyles(stream: NodeJS.WriteStream): Styles {
  return Object.fromEntries(
    STYLES.map((style) => [style, (text: string) => styleText(style, text, { stream })]),
  ) as Styles;
}

/** For standard output. Pass users' text through `escapeControls` before styling it. */
export const color: Styles = createStyles(process.stdout);

export function printLines(...lines: string[]): void {
  if (lines.length > 0) process.stdout.write(`${lines.join('\n')}\n`);
}

/** On one line. JSON leaves the C1 controls raw, and a terminal would obey them. */
export function printJson(value: unknown): void {
  printLines(
    JSON.stringify(value).replace(/[^ -~]/g, (char) =>
      escapeControls(char) === char ? char : `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
    ),
  );
}

export function printError(message: string): void {
  process.stderr.write(`${createStyles(process.stderr).red('error')}: ${escapeControls(message)}\n`);
}

/** Abbreviates a path that is under the working directory or the home directory. */
export function formatPath(path: string, { launch }: Workspace): string {
  const relativePath = relative(launch.directory, path);
  if (!relativePath.startsWith('../')) return escapeControls(relativePath || '.');
  return escapeControls(
    launch.home && path.startsWith(`${launch.home}/`) ? `~${path.slice(launch.home.length)}` : path,
  );
}

/** `file:line:column`, the message, a diagnostic's kind, the source line and the fix. */
export function formatProblem(
  problem: FileProblem & { kind?: string },
  level: Level,
  workspace: Workspace,
  styles = color,
): string[] {
  const { column = 1, message, fix, kind } = problem;
  const excerpt = escapeControls(problem.excerpt ?? '');
  const location = formatLocation({ ...problem, file: formatPath(problem.file, workspace) });
  const highlight = level === 'error' ? styles.red : styles.yellow;
  return [
    `${styles.bold(location)}: ${highlight(level)}: ${escapeControls(message)}${kind ? styles.dim(` [${kind}]`) : ''}`,
    ...(excerpt.trim()
      ? [`  | ${excerpt}`, `  | ${' '.repeat(stringWidth(excerpt.slice(0, column - 1)))}${highlight('^')}`]
      : []),
    ...(fix ? [`  ${styles.cyan('fix')}: ${escapeControls(fix)}`] : []),
  ];
}

/** To standard error, so that a report stays clean. */
export function printProblems(problems: FileProblem[], level: Level, workspace: Workspace): void {
  const lines = problems.flatMap((problem) => formatProblem(problem, level, workspace, createStyles(process.stderr)));
  if (lines.length > 0) process.stderr.write(`${lines.join('\n')}\n`);
}

/** Prints the rule files' errors. Returns whether there were any. */
export function reportRuleProblems(workspace: Workspace): boolean {
  const problems = listProblems(workspace.ruleSet);
  printProblems(problems, 'error', workspace);
  return problems.length > 0;
}

/** Aligns the columns by display width. */
export function formatTable(rows: string[][]): string[] {
  const cellWidths = rows.map((row) => row.map((cell) => stringWidth(cell)));
  const widths = (rows[0] ?? []).map((_, column) =>
    cellWidths.reduce((maximum, row) => Math.max(maximum, row[column] ?? 0), 0),
  );
  const getPadding = (row: number, column: number): string =>
    ' '.repeat((widths[column] ?? 0) - (cellWidths[row]?.[column] ?? 0));
  return rows.map((cells, row) =>
    cells
      .map((cell, column) => cell + getPadding(row, column))
      .join('  ')
      .trimEnd(),
  );
}
