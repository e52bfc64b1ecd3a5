import { runsOurHook, type Settings } from '../install/handlers.ts';
import type { Matchers } from '../install/matcher-groups.ts';
import { toRecord } from '../util/values.ts';
import type { HostDefinition, InstallScope } from './host-definition.ts';

/** What `init` needs to know about a host that runs the hook from a shell command. The hook does not load it. */
export interface HostRegistration {
  name: string;
  definition: HostDefinition;
  /** The first event is the prompt. */
  matchers: Matchers;
  promptMatchers: Matchers;
  /** The content of a new settings file. */
  initialSettings: Settings;
  allowsComments: boolean;
  /** In the host's unit. */
  timeout: number;
  /** Shell text for the repository root, if the hook's process may start elsewhere. */
  rootExpression?: string;
  /** Whether the host loads the project's hooks when it is started in a subdirectory. */
  supportsSubdirectory: boolean;
  /** Whether a handler takes a separate `powershell` command. */
  hasPowerShellKey: boolean;
  /** What the user must do before the host runs the hook. */
  approvalSteps: Partial<Record<InstallScope, string>>;
}

const START_FAILURE_NOTICE = 'the hook did not run; use context-skills check to find the cause';
const GENERATED_COMMAND = /^\S+ .*context-skills\.cjs' --host \w+ \w+ \|\| (?:true|echo '[^']*')$/s;

export function isGeneratedHandler(handler: unknown): boolean {
  return runsOurHook(handler) && GENERATED_COMMAND.test(String(toRecord(handler).command));
}

/** A host may expand `$NAME` in its settings before the shell sees it, so the quotes also split each such name. */
function quoteShellWord(text: string): string {
  return `'${text.replaceAll("'", "'\\''").replaceAll('$', () => "$''")}'`;
}

/** The handler exits with 0 whatever fails, because a host may take another code as a denial. */
export function createShellHandler(
  { name, definition, matchers, timeout, rootExpression, hasPowerShellKey }: HostRegistration,
  event: string,
  { runtime, hookPath, scope }: { runtime: string; hookPath: string; scope: InstallScope },
): Settings {
  const prefix = scope === 'project' && rootExpression ? `${rootExpression}/` : '';
  const args = `--host ${name} ${scope}`;
  // Bun would otherwise load .env, and run bunfig.toml's preloads, from the working directory.
  const program = runtime === 'bun' ? 'bun --no-env-file --config=/dev/null' : runtime;
  // Only the prompt reports the failure, so that the notice is not repeated for each tool call.
  const [notice] = definition.formatOutput({}, { action: { type: 'none' }, notices: [START_FAILURE_NOTICE] });
  const fallback = event === Object.keys(matchers)[0] ? `echo '${JSON.stringify(notice)}'` : 'true';
  const powershell = `try { ${program} '${hookPath.replace(/['\u2018-\u201b]/g, '$&$&')}' ${args} } catch {}; exit 0`;
  return {
    type: 'command',
    command: `${program} ${prefix}${quoteShellWord(hookPath)} ${args} || ${fallback}`,
    ...(hasPowerShellKey && { powershell }),
    timeout,
  };
}
