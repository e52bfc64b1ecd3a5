import { type Command, forEachChild, parse, type Redirection, type SyntaxNode } from 'unbash';
import { logError } from '../platform/debug-log.ts';
import type { FileAccess } from './file-access.ts';
import { findCmdletOperands, findFileOperands } from './file-operands.ts';
import { matchesCommand } from './match-command.ts';
import { findNestedScript, type Script } from './nested-scripts.ts';
import { parseCommands } from './parse-commands.ts';
import { translatePowerShell } from './powershell.ts';
import { unwrapCommand } from './runners.ts';
import { changeDirectory, createScope, expandWord, resolveInScope, type Scope, setVariable } from './scope.ts';
import { getProgramName, isListed, isOption, UNKNOWN_VALUE } from './words.ts';

export interface ScriptAnalysis {
  /** Whether the script runs `command`, an item of a trigger's `commands`. */
  runsCommand(command: string): boolean;
  files: FileAccess[];
}

interface Context {
  /** Each simple command, and again without each of its wrappers. */
  commands: string[][];
  files: FileAccess[];
  scope: Scope;
  dialect: Script['dialect'];
  /** The number of enclosing shells, substitutions and wrappers. */
  depth: number;
}

/** Text past this length is ignored, which bounds the parser's time on unclosed substitutions and here-documents. */
const MAX_SCRIPT_LENGTH = 100_000;
const MAX_DEPTH = 8;
const MAX_FILE_COUNT = 1000;
const PRINTING_PROGRAMS = 'cat sed head nl bat less more get-content gc type';

/** Finds the commands and files of a script without running it. Invalid syntax gives a partial result. */
export function analyzeScript(script: Script): ScriptAnalysis {
  const context: Context = { commands: [], files: [], scope: createScope(), dialect: script.dialect, depth: 0 };
  try {
    visitScript(script, context);
  } catch (error) {
    logError('parse a shell script', error);
  }
  return {
    files: context.files,
    runsCommand(command) {
      const [expected = []] = parseCommands(command);
      return context.commands.some((words) => matchesCommand(words, expected));
    },
  };
}

function visitScript({ text, dialect }: Script, context: Context): void {
  const source = text.slice(0, MAX_SCRIPT_LENGTH).replaceAll('\r\n', '\n');
  visitNode(parse(dialect === 'powershell' ? translatePowerShell(source) : source), { ...context, dialect });
}

/** Returns the node's standard output, if that is known. */
function visitNode(node: SyntaxNode, context: Context, stdin?: string): string | undefined {
  if (node.type === 'Command') return visitCommand(node, context, stdin);
  if (node.type === 'Pipeline') {
    let output = stdin;
    for (const command of node.commands) output = visitNode(command, context, output);
    return output;
  }
  if (node.type === 'Redirected') addRedirections(node.redirects, context);
  // A loop variable stands for its first value.
  if (node.type === 'For' && node.wordlist?.[0])
    setVariable(context.scope, node.name.value, expandWord(node.wordlist[0], context.scope));
  if (node.type === 'Assignment' && node.value.type === 'Word')
    setVariable(context.scope, node.name, expandWord(node.value, context.scope));
  const isSubshell =
    node.type === 'Subshell' || node.type === 'CommandExpansion' || node.type === 'ProcessSubstitution';
  if (isSubshell && context.depth >= MAX_DEPTH) return undefined;
  const childContext = isSubshell ? enterSubshell(context) : context;
  forEachChild(node, (child) => visitNode(child, childContext));
  return undefined;
}

function visitCommand(node: Command, context: Context, pipedInput: string | undefined): string | undefined {
  const { scope } = context;
  const words = node.args.map((argument) => (argument.type === 'Word' ? expandWord(argument, scope) : argument.text));
  if (node.name) words.unshift(expandWord(node.name, scope));
  forEachChild(node, (child) => visitNode(child, context));
  let stdin = pipedInput;
  for (const redirection of node.redirects) {
    if (redirection.type === 'HereDoc') stdin = redirection.body.text;
    if (redirection.type === 'HereString') stdin = redirection.target?.value;
  }
  const output = getOutput(words, stdin, context.dialect);
  addRedirections(node.redirects, context, output, words[0]);
  if (words.length > 0) visitWords(words, context, stdin);
  return output;
}

function visitWords(words: string[], context: Context, stdin: string | undefined): void {
  context.commands.push(words);
  const program = getProgramName(words[0] ?? '').toLowerCase();
  if (isListed(program, 'cd pushd set-location sl push-location')) {
    changeDirectory(context.scope, words.slice(1).find((word) => !isOption(word)) ?? '~');
  } else if (isListed(program, 'popd pop-location')) {
    changeDirectory(context.scope, '-');
  }
  addFiles(
    context.dialect === 'powershell' ? findCmdletOperands(words, stdin) : findFileOperands(words, stdin),
    context,
    program,
  );
  if (context.depth >= MAX_DEPTH) return;

  const script = findNestedScript(words, stdin);
  const inner = script ? undefined : unwrapCommand(words);
  if (script) visitScript(script, enterSubshell(context));
  if (inner)
    visitWords(
      inner.words,
      { ...context, files: inner.hidesFiles ? [] : context.files, depth: context.depth + 1 },
      stdin,
    );
}

/** The variables are shared, because copying them for each subshell would take quadratic time. */
function enterSubshell(context: Context): Context {
  return { ...context, scope: { ...context.scope }, depth: context.depth + 1 };
}

function getOutput(words: string[], stdin: string | undefined, dialect: Script['dialect']): string | undefined {
  const program = getProgramName(words[0] ?? '');
  if (isListed(program, 'echo printf write-output')) return words.slice(1).join(' ').replaceAll('\\n', '\n');
  if (program === 'tee' || (program === 'cat' && words.length === 1)) return stdin;
  // In PowerShell, a string alone is an expression that outputs itself.
  return dialect === 'powershell' && words.length === 1 ? words[0] : undefined;
}

function addRedirections(
  redirections: readonly Redirection[],
  context: Context,
  content?: string,
  program?: string,
): void {
  for (const redirection of redirections) {
    if (redirection.type !== 'Redirect' || !redirection.target) continue;
    const path = expandWord(redirection.target, context.scope);
    const isDescriptor = redirection.operator.endsWith('&') && /^\d*-?$/.test(path);
    const isWrite = redirection.operator.includes('>');
    if (!isDescriptor) addFiles([isWrite ? { path, isWrite, content } : { path, isWrite }], context, program);
  }
}

function addFiles(files: FileAccess[], context: Context, program = ''): void {
  const isPrinted = isListed(program, PRINTING_PROGRAMS);
  for (const file of files.slice(0, MAX_FILE_COUNT - context.files.length)) {
    if (/^(?:-|\/dev\/.*|)$/.test(file.path)) continue;
    const path = resolveInScope(context.scope, file.path);
    if (!path.startsWith(UNKNOWN_VALUE))
      context.files.push({ ...file, path, ...(isPrinted && !file.isWrite && { isPrinted }) });
  }
}
