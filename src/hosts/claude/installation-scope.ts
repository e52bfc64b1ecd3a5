import type { FileSystem } from '../../platform/file-system.ts';
import { toRecord } from '../../util/values.ts';
import type { ClaudeLaunch, ClaudeWorkspace } from './launch.ts';
import { listHandlers, readJson, runsOurHook } from './settings.ts';

/** Whether the hook file at `hookPath` runs for every project, whichever of its settings the host loads. */
export async function isPersonalHook(
  fileSystem: FileSystem,
  { directory, configDirectory }: ClaudeLaunch,
  hookPath: string,
): Promise<boolean> {
  if (!configDirectory) return false;
  if (hookPath.startsWith(`${configDirectory}/`)) return true;
  return !hookPath.startsWith(`${directory}/.claude/`) && hasRegistration(fileSystem, configDirectory);
}

/** For the project's hook, whether a personal one is registered; for a personal hook, whether the project's is. */
export async function isOtherHookRegistered({ fileSystem, launch }: ClaudeWorkspace): Promise<boolean> {
  const directory = launch.isProjectTrusted ? launch.configDirectory : `${launch.directory}/.claude`;
  return directory !== undefined && hasRegistration(fileSystem, directory);
}

async function hasRegistration(fileSystem: FileSystem, settingsDirectory: string): Promise<boolean> {
  const files = await Promise.all(
    ['settings.json', 'settings.local.json'].map((name) => readJson(fileSystem, `${settingsDirectory}/${name}`)),
  );
  return files.some(({ hooks }) => listHandlers(toRecord(hooks).UserPromptSubmit).some(runsOurHook));
}
