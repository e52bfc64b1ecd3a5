import type { EventSource, HostEvent } from '../conversation/event.ts';
import type { Decision } from '../engine/compute-decision.ts';
import type { HostAdapter } from '../engine/host-adapter.ts';
import type { DiscoveryContext } from '../skills/discovery-context.ts';
import { resolvePath } from '../util/paths.ts';
import type { Environment, Launch } from '../workspace/launch.ts';
import { createBaseLaunch } from './base-launch.ts';

export type Payload = Record<string, unknown>;
export type InstallScope = 'user' | 'project';

export interface HostLaunch extends Launch {
  /** The host's own directory of user settings, such as `~/.codex`. */
  hostDirectory: string | undefined;
}

/** What the hook needs to know about a host that runs it from a shell command. */
export interface HostDefinition {
  adapter: HostAdapter<HostLaunch>;
  /** The host's directory of user settings, absolute or relative to the home directory. */
  getHostDirectory(env: Environment): string;
  /** The file that registers the hook, relative to the host's directory or to the project root. */
  settingsPaths: Record<InstallScope, string>;
  /** The events of a payload, in order. Undefined if the hook does not handle its `hook_event_name`. */
  parseEvents(payload: Payload, source: EventSource): HostEvent[] | undefined;
  /** One JSON value for each line of stdout. The output never approves a tool call. */
  formatOutput(payload: Payload, decision: Pick<Decision, 'action' | 'notices'>): object[];
  readPreviousReply(payload: Payload, launch: HostLaunch): string | undefined;
  /** For a host that runs a personal hook before the project's: whether it is known to run the project's hooks. */
  runsProjectHooks?(context: DiscoveryContext<HostLaunch>): Promise<boolean>;
  /** Whether the host drops every output for `payload` except a denial. */
  acceptsOnlyDenial?(payload: Payload): boolean;
}

export function createHostLaunch(host: HostDefinition, directory: string, env: Environment): HostLaunch {
  const launch = createBaseLaunch(directory, env);
  return { ...launch, hostDirectory: launch.home && resolvePath(launch.home, host.getHostDirectory(env)) };
}
