import { Command, CommanderError, InvalidArgumentError, Option } from 'commander';
import { runCheckCommand } from '../commands/check/command.ts';
import { type ExitCode, UsageError } from '../commands/common.ts';
import { runGenerateCommand } from '../commands/generate/command.ts';
import { HOST_NAMES } from '../commands/hosts/select-hosts.ts';
import { runImportCommand } from '../commands/import/command.ts';
import { runInitCommand, runUninstallCommand } from '../commands/init/command.ts';
import { runListCommand } from '../commands/list/command.ts';
import { runMatchCommand } from '../commands/match/command.ts';
import { runReplayCommand } from '../commands/replay/command.ts';
import { runTestCommand } from '../commands/test/command.ts';
import { VERSION } from '../install/package-files.ts';
import { enableDebugFile } from '../platform/node/debug-file.ts';
import { printError } from '../terminal/output.ts';
import { escapeControls, getErrorMessage } from '../util/strings.ts';

enableDebugFile(process.env.CONTEXT_SKILLS_DEBUG);

const program = new Command('context-skills')
  .description('Tells Claude Code which skill to load, from trigger rules in context-skills.yml.')
  .version(VERSION)
  .option('-C <dir>', 'run as if started in this directory')
  .option('--config <file>', 'read this rule file alone')
  .option('--json', 'print the report as JSON')
  .configureHelp({ showGlobalOptions: true })
  .configureOutput({ outputError: (text, write) => write(text.split('\n').map(escapeControls).join('\n')) })
  .exitOverride();

/** Adds a command. `run` gets its arguments, then its own and the common options. */
function addCommand(usage: string, description: string, run: (...input: never[]) => Promise<ExitCode>): Command {
  const command = program.command(usage).description(description);
  return command.action(async () => {
    process.exitCode = await run(...([...command.processedArgs, command.optsWithGlobals()] as never[]));
  });
}

function appendValue(value: string, values: string[] = []): string[] {
  return [...values, value];
}

function createHostOption(description: string): Option {
  return new Option('--host <name>', description).choices(HOST_NAMES);
}

/** `argParser` replaces the validation that `choices` sets up. */
function createHostListOption(description: string): Option {
  return createHostOption(`${description} (repeatable)`).argParser((name: string, names?: string[]) => {
    if (!HOST_NAMES.includes(name)) throw new InvalidArgumentError(`Allowed choices are ${HOST_NAMES.join(', ')}.`);
    return appendValue(name, names);
  });
}

addCommand('init', 'install the hook in this project, or upgrade it', runInitCommand)
  .option('--user', 'install it for yourself, in every project')
  .addOption(new Option('--runtime <name>', 'what runs the hook (default: node)').choices(['node', 'bun']))
  .addOption(
    new Option('--in-process', 'install it for yourself as a plugin inside Claude Code').conflicts([
      'runtime',
      'host',
      'promptsOnly',
    ]),
  )
  .addOption(createHostListOption('the host to register the hook for'))
  .option('--prompts-only', 'register no handler for file, shell or MCP tools')
  .option('--no-prompts-only', 'register those handlers again')
  .option('--allow-downgrade', 'replace a hook or plugin from a later release')
  .option('--dry-run', 'show the changes without making them');

addCommand('uninstall', 'remove what init added, and keep the rules', runUninstallCommand)
  .option('--user', 'remove the personal hook or plugin')
  .addOption(createHostListOption('remove it only from this host'))
  .option('--dry-run', 'show the changes without making them');

addCommand('generate [skill...]', 'draft and test a rule for each skill that has none', runGenerateCommand)
  .option('--write', 'add the rules to the rule file')
  .option('--language <name>', 'a language that your team types (repeatable)', appendValue)
  .option('--model <name>', 'the model that `claude` uses')
  .addOption(
    new Option('--print-prompt', 'print the request, and start no model').conflicts(['write', 'from', 'model']),
  )
  .addOption(
    new Option('--from <file>', 'read the answer from this file (- for stdin), and start no model').conflicts('model'),
  );

addCommand('match [prompt...]', 'dry run: what fires, on which words, and what Claude is told', runMatchCommand)
  .addOption(createHostOption('the host to simulate'))
  .option('--explain', 'also say why each other rule did not fire')
  .option('--file <path>', 'a context file (repeatable)', appendValue)
  .option('--content <text>', 'the text of that file')
  .option('--command <command>', 'a shell command that the model is about to run')
  .option('--tool <name>', 'a tool that the model is about to call')
  .option('--previous-reply <text>', "the model's message before the prompt")
  .option('--jsonl', 'read one {"prompt", "files"} a line, and print one result a line')
  .showHelpAfterError('Put -- before a prompt that begins with a dash.');

addCommand('test', "run every rule's examples", runTestCommand);
addCommand('check', 'find what will go wrong in the rules, the skills and the installation', runCheckCommand)
  .addOption(createHostListOption('check only this host'))
  .option('--strict', 'also exit with 1 on warnings, for CI');
addCommand('list', 'list the skills that the host would find, each with its rule', runListCommand).addOption(
  createHostOption('the host whose skills to list'),
);

addCommand('replay', "run today's rules over your past conversations in this project", runReplayCommand).option(
  '--auto',
  'also show what `auto: true` would have suggested',
);

addCommand('import <file>', 'convert a skill-rules.json, and print the YAML', runImportCommand).option(
  '--write',
  'add the rules to the rule file',
);

// A reader such as `head` may close the pipe early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => process.exit(error.code === 'EPIPE' ? 0 : 1));

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof CommanderError)) printError(getErrorMessage(error));
  process.exitCode = getExitCode(error);
}

/** Commander also throws after it prints the help or the version, with exit code 0. */
function getExitCode(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
  return error instanceof UsageError ? 2 : 1;
}
