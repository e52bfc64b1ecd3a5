import { getProgramName, isListed, isOption } from './words.ts';

/** The options that may precede a subcommand and always take a value. Any other option may or may not take one. */
const GLOBAL_VALUE_OPTIONS: Record<string, string> = {
  git: '-C -c --git-dir --work-tree --namespace',
  gh: '-R --repo',
  kubectl: '-n --namespace --context --cluster --kubeconfig --user -s',
  helm: '-n --namespace --kube-context --kubeconfig',
  docker: '-f --file -p --project-name --profile --env-file -c --context -H --host',
  aws: '--profile --region --output',
  gcloud: '--project --account --configuration',
  npm: '-w --workspace --prefix',
  pnpm: '-C --dir -F --filter',
  yarn: '--cwd',
  uv: '--directory --project',
  make: '-C -f',
  go: '-C',
};

/** Options that take no value in any common program. */
const COMMON_FLAG =
  /^(?:-[qsvyrP]|-v+|--(?:no-.*|verbose|quiet|silent|debug|yes|json|help|version|force|dry-run|global|bare|paginate|offline))$/;

/** Whether the simple command `words` runs the program of `expected` with its subcommands and options. */
export function matchesCommand(words: string[], expected: string[]): boolean {
  const [program = '', ...args] = words;
  const [expectedProgram = '', ...expectedArgs] = expected;
  if (!matchesProgram(program, expectedProgram)) return false;
  if (expectedArgs.every((word, index) => args[index] === word)) return true;
  const subcommands = expectedArgs.filter((word) => !isOption(word));
  const hasOptions = expectedArgs.filter(isOption).every((option) => hasOption(args, option));
  return hasOptions && findSubcommandEnd(words, subcommands) !== undefined;
}

/** The index in `words` after `subcommands`, if they are the program's first operands. */
export function findSubcommandEnd(words: string[], subcommands: string[]): number | undefined {
  const program = getProgramName(words[0] ?? '');
  const valueOptions = Object.hasOwn(GLOBAL_VALUE_OPTIONS, program) ? GLOBAL_VALUE_OPTIONS[program] : undefined;
  let index = 1;
  for (const subcommand of subcommands) {
    let mayBeValue = false;
    while (!matchesOperand(words[index], subcommand)) {
      const word = words[index++];
      if (word === undefined) return undefined;
      // `+nightly` selects a toolchain, and `NAME=value` sets a variable of make.
      const isModifier = isOption(word) || /^\+|^\w+=/.test(word);
      if (!isModifier && !mayBeValue) return undefined;
      const takesValue = isListed(word, valueOptions);
      if (takesValue) index++;
      mayBeValue = !takesValue && /^(?:-\w|--[\w-]+)$/.test(word) && !COMMON_FLAG.test(word);
    }
    index++;
  }
  return index;
}

/** A package may have a version, and a script a leading `./`. */
function matchesOperand(word: string | undefined, expected: string): boolean {
  return word === expected || word === `./${expected}` || word?.replace(/(?<=.)@[\w.^~-]+$/, '') === expected;
}

/** An `expected` program with a directory must be at the end of `path`. */
function matchesProgram(path: string, expected: string): boolean {
  const expectedPath = expected.replace(/^\.\//, '');
  if (!expectedPath.includes('/')) return getProgramName(path) === getProgramName(expectedPath);
  return path === expectedPath || path.endsWith(`/${expectedPath}`) || path.startsWith(`${expectedPath}@`);
}

/** `-rf` also matches `-fr` and `-r -f`. */
function hasOption(args: string[], option: string): boolean {
  if (args.some((word) => word === option || word.startsWith(`${option}=`))) return true;
  const flags = args.filter((word) => /^-[a-zA-Z]{1,4}$/.test(word)).join('');
  return /^-[a-zA-Z]{1,3}$/.test(option) && [...option].every((letter) => flags.includes(letter));
}
