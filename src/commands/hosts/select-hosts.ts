import type { ClaudeWorkspace } from '../../hosts/claude/launch.ts';
import { codexRegistration } from '../../hosts/codex/registration.ts';
import { copilotRegistration } from '../../hosts/copilot/registration.ts';
import { geminiRegistration } from '../../hosts/gemini/registration.ts';
import { createClaudeHost } from './claude-host.ts';
import type { CommandHost } from './command-host.ts';
import { createShellHost } from './shell-host.ts';

const REGISTRATIONS = [codexRegistration, copilotRegistration, geminiRegistration];

export const DEFAULT_HOST = 'claude';
export const HOST_NAMES: string[] = [DEFAULT_HOST, ...REGISTRATIONS.map(({ name }) => name)];

export function createHosts(workspace: ClaudeWorkspace): CommandHost[] {
  return [createClaudeHost(workspace), ...REGISTRATIONS.map((host) => createShellHost(host, workspace))];
}

/** The hosts in `names`. Without `names`, those with an installation here, or else the default host. Never empty. */
export async function selectHosts(
  workspace: ClaudeWorkspace,
  names: string[] = [],
): Promise<[CommandHost, ...CommandHost[]]> {
  const selectedHosts: CommandHost[] = [];
  for (const host of createHosts(workspace)) {
    if (names.length > 0 ? names.includes(host.name) : await host.isInstalled()) selectedHosts.push(host);
  }
  const [firstHost = createClaudeHost(workspace), ...otherHosts] = selectedHosts;
  return [firstHost, ...otherHosts];
}
