import type { InstallPaths } from '../../hosts/claude/install/install-paths.ts';
import {
  planPlugin,
  planSharedFiles,
  planSharedFilesRemoval,
  readOriginallyEmptyParts,
} from '../../hosts/claude/install/plan.ts';
import { type Change, planGeneratedFileRemoval } from '../../install/changes.ts';
import type { CommandHost } from '../hosts/command-host.ts';
import { DEFAULT_HOST } from '../hosts/select-hosts.ts';

/** Files come before the settings that refer to them, so an interrupted run leaves nothing broken. */
export function planInstall(
  hosts: CommandHost[],
  paths: InstallPaths,
  { runtime, promptsOnly }: { runtime?: string; promptsOnly?: boolean },
): Change[] {
  const emptyParts = hosts.flatMap((host) => host.listEmptyParts(paths));
  const registrations = hosts.flatMap((host) =>
    host.planRegistration(paths, { runtime, promptsOnly: promptsOnly ?? host.getMode(paths) === 'prompts-only' }),
  );
  return [...planSharedFiles(paths, emptyParts), ...registrations];
}

/** The plugin replaces Claude Code's command hook. Another host may still need the hook file. */
export function planPluginInstall(allHosts: CommandHost[], paths: InstallPaths): Change[] {
  const isHookFileUsed = allHosts.some((host) => host.name !== DEFAULT_HOST && host.getMode(paths) !== 'none');
  return [...planPlugin(paths), ...(isHookFileUsed ? [] : planGeneratedFileRemoval(paths.hookPath))];
}

/** The shared files stay while one of `remainingHosts` is registered. */
export function planUninstall(hosts: CommandHost[], remainingHosts: CommandHost[], paths: InstallPaths): Change[] {
  const partsToKeep = readOriginallyEmptyParts(paths);
  const changes = hosts.flatMap((host) => host.planRemoval(paths, partsToKeep));
  if (remainingHosts.some((host) => host.getMode(paths) !== 'none')) return changes;
  return [...changes, ...planSharedFilesRemoval(paths)];
}
