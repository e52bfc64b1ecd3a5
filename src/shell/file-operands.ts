import { basename, extname } from 'pathe';
import type { FileAccess } from './file-access.ts';
import { findSubcommandEnd } from './match-command.ts';
import { parsePatch } from './patch.ts';
import { getProgramName, isListed, parseArguments } from './words.ts';

interface FileProgram {
  programs: string;
  /** What it does with its operands. `filter` reads all but the first, which is a pattern or a program. */
  role: 'read' | 'write' | 'copy' | 'move' | 'filter' | 'none';
  valueOptions?: string;
  /** The options whose value is a file that is written. */
  outputOptions?: string;
}

const FILE_PROGRAMS: FileProgram[] = [
  { programs: 'cat bat less more nl tac wc diff cmp xxd uniq source .', role: 'read' },
  { programs: 'head tail', role: 'read', valueOptions: '-n -c' },
  { programs: 'cut', role: 'read', valueOptions: '-b -c -d -f' },
  { programs: 'sort', role: 'read', valueOptions: '-k -t', outputOptions: '-o' },
  { programs: 'tee touch rm unlink truncate', role: 'write', valueOptions: '-s -t' },
  { programs: 'cp install ln', role: 'copy', valueOptions: '-m -t' },
  { programs: 'rsync', role: 'copy', valueOptions: '-e --exclude' },
  { programs: 'mv', role: 'move', valueOptions: '-t' },
  {
    programs: 'grep egrep rg',
    role: 'filter',
    valueOptions: '-e -f -A -B -C -m -g -t --glob --type --include --exclude',
  },
  { programs: 'sed gsed perl', role: 'filter', valueOptions: '-e -f --expression -pe -ne -pie' },
  { programs: 'awk gawk jq yq', role: 'filter', valueOptions: '-F -v -f' },
  { programs: 'curl', role: 'none', outputOptions: '-o --output' },
  { programs: 'wget', role: 'none', outputOptions: '-O' },
];

/** PowerShell's cmdlets and aliases. `write` applies to the first operand, and the second is the text. */
const CMDLET_ROLES: [names: string, role: FileProgram['role']][] = [
  ['get-content gc type', 'read'],
  ['set-content add-content out-file new-item remove-item clear-content tee-object ac ni ri del', 'write'],
  ['copy-item copy cpi', 'copy'],
  ['move-item rename-item move mi ren', 'move'],
];
const CMDLET_PATH_OPTIONS = '-path -literalpath -filepath';

/** The files in the arguments of the simple command `words`. `stdin` is its input, if that is known. */
export function findFileOperands(words: string[], stdin: string | undefined): FileAccess[] {
  const program = getProgramName(words[0] ?? '');
  const args = words.slice(1);
  if (program === 'apply_patch') return parsePatch(args[0] ?? stdin ?? '');
  if (program === 'git') return findGitOperands(words);
  if (program === 'dd') {
    return args
      .filter((word) => /^[io]f=/.test(word))
      .map((word) => ({ path: word.slice(3), isWrite: word[0] === 'o' }));
  }
  const entry = FILE_PROGRAMS.find(({ programs }) => isListed(program, programs));
  if (!entry) return [];
  const { operands, options } = parseArguments(args, `${entry.valueOptions ?? ''} ${entry.outputOptions ?? ''}`);
  const outputs = [...options]
    .filter(([name]) => isListed(name, entry.outputOptions))
    .map(([, path]) => ({ path, isWrite: true }));
  if (entry.role === 'filter') return findFilterOperands(program, operands, options);
  const targetDirectory = isListed(entry.role, 'copy move') ? options.get('-t') : undefined;
  return [
    ...applyRole(entry.role, targetDirectory ? [...operands, `${targetDirectory}/`] : operands, stdin),
    ...outputs,
  ];
}

/** Like `findFileOperands`, for a PowerShell script. */
export function findCmdletOperands(words: string[], stdin: string | undefined): FileAccess[] {
  const role = CMDLET_ROLES.find(([names]) => isListed((words[0] ?? '').toLowerCase(), names))?.[1];
  if (!role) return findFileOperands(words, stdin);
  const args = words.slice(1).map((word) => (/^-[a-z]+$/i.test(word) ? word.toLowerCase() : word));
  const valueOptions = `${CMDLET_PATH_OPTIONS} -destination -newname -value -encoding -itemtype -totalcount -tail -erroraction`;
  const { operands, options } = parseArguments(args, valueOptions);
  const paths = [...options].filter(([name]) => isListed(name, CMDLET_PATH_OPTIONS)).map(([, path]) => path);
  const [path, second = options.get(role === 'write' ? '-value' : '-destination')] = [...paths, ...operands];
  if (path === undefined) return [];
  if (role === 'write') return applyRole(role, [path], second ?? stdin);
  return applyRole(role, second === undefined ? [path] : [path, second], undefined);
}

function applyRole(role: FileProgram['role'], operands: string[], content: string | undefined): FileAccess[] {
  if (role === 'read') return operands.map((path) => ({ path, isWrite: false }));
  if (role === 'write') return operands.map((path) => ({ path, isWrite: true, content }));
  const sources = operands.slice(0, -1);
  const destination = operands.at(-1);
  if (role === 'none' || !destination) return [];
  // Without a look at the disk, a destination without an extension may be a file or a directory.
  const isDirectory = /(?:^|\/)\.{0,2}$/.test(destination) || sources.length > 1;
  const targets = isDirectory ? [] : [destination];
  if (isDirectory || !extname(destination))
    targets.push(...sources.map((source) => `${destination}/${basename(source)}`));
  return [...sources.map((path) => ({ path, isWrite: role === 'move' })), ...applyRole('write', targets, undefined)];
}

function findFilterOperands(program: string, operands: string[], options: Map<string, string>): FileAccess[] {
  const expressionOption = [...options.keys()].find((name) => isListed(name, '-e -f --expression -pe -ne -pie'));
  const isJsonFlag = expressionOption === '-e' && isListed(program, 'jq yq');
  // BSD sed takes an empty backup suffix after -i.
  const words = operands.filter((word) => word !== '');
  const expression = expressionOption && !isJsonFlag ? options.get(expressionOption) : words.shift();
  const isInPlace =
    isListed(program, 'sed gsed perl yq') &&
    [...options.keys()].some((name) => /^(?:-[a-zE0]{0,3}i|--in-?place)/.test(name));
  return words.map((path) => (isInPlace ? { path, isWrite: true, content: expression } : { path, isWrite: false }));
}

function findGitOperands(words: string[]): FileAccess[] {
  for (const [subcommand, role] of [
    ['mv', 'move'],
    ['rm', 'write'],
    ['restore', 'write'],
  ] as const) {
    const start = findSubcommandEnd(words, [subcommand]);
    if (start === undefined) continue;
    const directory = parseArguments(words.slice(1, start), '-C').options.get('-C');
    const { operands } = parseArguments(words.slice(start), '-s --source');
    return applyRole(
      role,
      operands.map((path) => (directory && path[0] !== '/' ? `${directory}/${path}` : path)),
      undefined,
    );
  }
  return [];
}
