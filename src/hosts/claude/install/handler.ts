import { parseCommands } from '../../../shell/parse-commands.ts';
import { getCommandLine, HOOK_FILE, runsOurHook, type Settings } from '../settings.ts';

// One entry in a settings file that runs our hook, as `init` writes it or as people do.

/**
 * GitHub Copilot CLI loads the same file but ignores `args`, and denies a tool call when bare `node` fails. It prefers
 * these keys to `command`; Claude Code ignores them.
 */
export const SHELL_FALLBACK = { bash: 'exit 0', powershell: 'exit 0' };

export function createHandler(runtime: string, directory: string): Settings {
  // Bun would otherwise load .env, and run bunfig.toml's preloads, from the model's working directory.
  const flags = /bun(\.exe)?$/.test(runtime) ? [`--cwd=${directory}`] : [];
  return {
    type: 'command',
    command: runtime,
    args: [...flags, `${directory}/${HOOK_FILE}`],
    timeout: 10,
    ...SHELL_FALLBACK,
  };
}

/** Keeps what the user has tuned, such as `timeout`, but not how the hook is started or what would stop it. */
export function mergeUserEdits(current: Settings | undefined, handler: Settings): Settings {
  const { type, command, args, shell, if: condition, async, ...edits } = current ?? {};
  return { ...handler, ...edits };
}

/** The words of each command that the handler runs. */
function parseHandlerCommands(handler: Settings): string[][] {
  return handler.args ? [getCommandLine(handler)] : parseCommands(String(handler.command));
}

/** Whether it runs our hook and nothing else, so that replacing or removing it loses nothing of the user's. */
export function runsOnlyOurHook(handler: unknown): boolean {
  return runsOurHook(handler) && parseHandlerCommands(handler as Settings).length === 1;
}

/** The program that runs the hook, and the hook's path, as they are written. */
export function parseInvocation(handler: Settings): { runtime: string; path: string } {
  const isHook = (word: string): boolean => word.endsWith(HOOK_FILE);
  const words = parseHandlerCommands(handler).find((command) => command.some(isHook)) ?? [];
  const runtime = words.find((word) => !/^\w+=/.test(word) && !isHook(word));
  return { runtime: runtime ?? 'node', path: words.find(isHook) ?? HOOK_FILE };
}

/** Why Claude Code would not run it in time for the prompt. */
export function findHandlerError(handler: Settings): string | undefined {
  if (handler.if) return '"if" stops a prompt hook from ever running';
  if (handler.async) return 'with "async", its text comes too late for the prompt';
  const isUnbraced = handler.args && parseInvocation(handler).path.includes('$CLAUDE_PROJECT_DIR');
  return isUnbraced ? 'under "args", $CLAUDE_PROJECT_DIR needs braces' : undefined;
}
