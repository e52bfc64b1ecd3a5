import { findSubcommandEnd } from './match-command.ts';
import { getProgramName, isListed, isOption } from './words.ts';

/** A program that runs the command in its arguments. */
interface Runner {
  /** Programs with their subcommands, separated by commas. */
  commands: string;
  valueOptions?: string;
  /** With one of these options, the operands are not a command. */
  stopOptions?: string;
  /** How many operands precede the command. */
  operandCount?: number;
  /** The command's paths may not be those of this machine, or it may be the runner's own subcommand. */
  hidesFiles?: boolean;
}

const RUNNERS: Runner[] = [
  { commands: 'sudo,doas', valueOptions: '-u -g -h -p' },
  { commands: 'env,cross-env,dotenv', valueOptions: '-u -C -e' },
  { commands: 'command,builtin,exec,nohup,time,stdbuf,setsid,caffeinate,corepack,xvfb-run', stopOptions: '-v -V' },
  { commands: 'nice,ionice,watch', valueOptions: '-n -c' },
  { commands: 'timeout,gtimeout,flock,direnv exec', valueOptions: '-s -k -w', operandCount: 1 },
  { commands: 'xargs', valueOptions: '-I -n -P -L -d -a' },
  {
    commands: 'npx,pnpx,bunx,npm exec,npm x,pnpm exec,pnpm dlx,yarn exec,yarn dlx,bun x,composer exec,go tool',
    valueOptions: '-p --package -w --workspace --prefix',
  },
  {
    commands:
      'uvx,uv run,uv tool run,poetry run,pipenv run,pipx run,pdm run,hatch run,rye run,pixi run,conda run,bundle exec',
    valueOptions:
      '--with --from -p --python --project --directory --package --group --extra --env-file --spec -n --name -e',
  },
  {
    commands: 'mise exec,mise x,op run,doppler run,aws-vault exec,nix develop',
    valueOptions: '--env-file',
    operandCount: Infinity,
  },
  {
    commands: 'python,py,node,tsx,ruby,php',
    valueOptions: '-W -X -r --import',
    stopOptions: '-c -e -p -n',
  },
  { commands: 'bash,sh,zsh,source,.', valueOptions: '-o -O -eo -euo', stopOptions: '-c -n' },
  {
    commands: 'docker exec,docker compose exec,docker compose run,docker-compose exec,docker-compose run',
    valueOptions: '-e --env -u --user -w --workdir -v -p',
    operandCount: 1,
    hidesFiles: true,
  },
  { commands: 'yarn workspace', operandCount: 1, hidesFiles: true },
  { commands: 'pnpm,yarn,bun', valueOptions: '-C --dir -F --filter --cwd', hidesFiles: true },
];

let runnersByProgram: Map<string, { runner: Runner; subcommands: string[] }[]> | undefined;

/** The command that `words` runs through a wrapper or a package runner. Undefined if its program is neither. */
export function unwrapCommand(words: string[]): { words: string[]; hidesFiles: boolean } | undefined {
  const program = getProgramName(words[0] ?? '');
  if (program === 'find') {
    const index = words.findIndex((word) => word === '-exec' || word === '-execdir');
    return index < 0 ? undefined : { words: words.slice(index + 1), hidesFiles: true };
  }
  runnersByProgram ??= indexRunners();
  for (const { runner, subcommands } of runnersByProgram.get(program) ?? []) {
    const start = findSubcommandEnd(words, subcommands);
    if (start === undefined) continue;
    const command = skipRunnerArguments(words.slice(start), runner);
    return command.length > 0 ? { words: command, hidesFiles: runner.hidesFiles ?? false } : undefined;
  }
  return undefined;
}

function skipRunnerArguments(args: string[], { valueOptions, stopOptions, operandCount = 0 }: Runner): string[] {
  let remainingOperandCount = operandCount;
  for (let index = 0; index < args.length; index++) {
    const word = args[index] ?? '';
    if (word === '--' && remainingOperandCount !== 1) return args.slice(index + 1);
    if (isListed(word, stopOptions)) return [];
    if (isListed(word, valueOptions)) index++;
    if (isOption(word) || /^\w+=/.test(word)) continue;
    if (remainingOperandCount === 0) return args.slice(index);
    remainingOperandCount--;
  }
  return [];
}

function indexRunners(): NonNullable<typeof runnersByProgram> {
  const index: NonNullable<typeof runnersByProgram> = new Map();
  for (const runner of RUNNERS) {
    for (const command of runner.commands.split(',')) {
      const [program = '', ...subcommands] = command.split(' ');
      index.getOrInsert(program, []).push({ runner, subcommands });
    }
  }
  return index;
}
