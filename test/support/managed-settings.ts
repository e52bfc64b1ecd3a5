import { spawnSync } from 'node:child_process';
import { tmpdir } from 'node:os';
import type { Sandbox } from './sandbox.ts';

/** A managed setting that has no effect on the tests, except that it makes the host withhold events from plugins. */
export const UNRELATED_POLICY = { permissions: { deny: ['WebFetch'] } };

/** A command prefix that overlays `directory` on /etc, read-only and in a private mount namespace. */
function getOverlayPrefix(directory: string): [string, ...string[]] {
  const script = 'mount -t overlay overlay -o "lowerdir=$0:/etc" /etc && exec "$@"';
  const userOptions = process.getuid?.() === 0 ? [] : ['--map-root-user'];
  return ['unshare', ...userOptions, '--mount', '--propagation', 'private', 'sh', '-c', script, directory];
}

/** A command prefix under which Claude Code reads `settings` as its managed settings. The real /etc is unchanged. */
export function getManagedSettingsPrefix(sandbox: Sandbox, settings: object): string[] {
  sandbox.write(`${sandbox.root}/etc/claude-code/managed-settings.json`, settings);
  return getOverlayPrefix(`${sandbox.root}/etc`);
}

/** Why managed settings cannot be simulated on this machine, or undefined if they can. */
export function getManagedSettingsSkipReason(): string | undefined {
  const [program, ...args] = getOverlayPrefix(tmpdir());
  const { status, stderr, error } = spawnSync(program, [...args, 'true'], { encoding: 'utf8' });
  return status === 0 ? undefined : `cannot mount an overlay in a private mount namespace: ${error?.message ?? stderr}`;
}
