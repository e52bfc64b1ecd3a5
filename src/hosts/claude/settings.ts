import { join } from 'pathe';
import type { Settings } from '../../install/handlers.ts';
import { logError, recoverWith } from '../../platform/debug-log.ts';
import { type FileSystem, readOptionalFile } from '../../platform/file-system.ts';
import { resolvePath } from '../../util/paths.ts';
import { removeDuplicates, toRecord } from '../../util/values.ts';
import type { Project } from '../../workspace/project.ts';
import type { ClaudeLaunch } from './launch.ts';

export { getCommandLine, HOOK_FILE, listHandlers, runsOurHook, type Settings } from '../../install/handlers.ts';

export interface LoadedSettingsFile {
  path: string;
  settings: Settings;
  /** Whether an administrator deploys it. Managed settings override all others. */
  isManaged: boolean;
}

/**
 * The unmanaged settings files that Claude Code loads, lowest precedence first. From a subdirectory it skips the
 * root's `settings.json`, and in a worktree it also reads the main checkout's local file.
 */
function listSettingsPaths({ directory, configDirectory, layers }: ClaudeLaunch, { repository }: Project): string[] {
  const paths = {
    personal: configDirectory ? [`${configDirectory}/settings.json`] : [],
    project: [join(directory, '.claude/settings.json')],
    local: [directory, repository?.mainCheckout ?? repository?.root ?? directory].map((directory) =>
      join(directory, '.claude/settings.local.json'),
    ),
  };
  return removeDuplicates(
    (['personal', 'project', 'local'] as const).flatMap((layer) => (layers.includes(layer) ? paths[layer] : [])),
  );
}

/** `managed-settings.json`, then its drop-in files in alphabetical order. Lowest precedence first. */
async function listManagedSettingsPaths(fileSystem: FileSystem, directory: string): Promise<string[]> {
  const names = await listNames(fileSystem, directory);
  const dropInNames = names.includes('managed-settings.d')
    ? await listNames(fileSystem, `${directory}/managed-settings.d`)
    : [];
  return [
    ...names.filter((name) => name === 'managed-settings.json'),
    ...dropInNames
      .filter((name) => name.endsWith('.json') && !name.startsWith('.'))
      .sort()
      .map((name) => `managed-settings.d/${name}`),
  ].map((path) => `${directory}/${path}`);
}

async function listNames(fileSystem: FileSystem, directory: string): Promise<string[]> {
  return (await fileSystem.list(directory).catch(recoverWith([], `list ${directory}`))).map(({ name }) => name);
}

/** Every settings file that Claude Code loads, lowest precedence first. The managed files come last. */
export async function loadSettingsFiles(
  fileSystem: FileSystem,
  launch: ClaudeLaunch,
  project: Project,
): Promise<LoadedSettingsFile[]> {
  const managedPaths = await listManagedSettingsPaths(fileSystem, launch.managedDirectory);
  return Promise.all(
    [...listSettingsPaths(launch, project), ...managedPaths].map(async (path) => ({
      path,
      settings: await readJson(fileSystem, path),
      isManaged: managedPaths.includes(path),
    })),
  );
}

/** The effective settings, lowest precedence first: the files, then `launch.settings`, then the managed files. */
export async function readSettings(
  fileSystem: FileSystem,
  launch: ClaudeLaunch,
  project: Project,
): Promise<Settings[]> {
  const { known, settings: option = {}, directory } = launch;
  if (known) return [known.settings];
  const files = await loadSettingsFiles(fileSystem, launch, project);
  return [
    ...files.filter(({ isManaged }) => !isManaged).map(({ settings }) => settings),
    typeof option === 'string' ? await readJson(fileSystem, resolvePath(directory, option)) : toRecord(option),
    ...files.filter(({ isManaged }) => isManaged).map(({ settings }) => settings),
  ];
}

/** One of Claude Code's JSON files. Like Claude Code, we take one that does not parse as empty. */
export async function readJson(fileSystem: FileSystem, path: string): Promise<Settings> {
  try {
    return toRecord(JSON.parse((await readOptionalFile(fileSystem, path)) ?? '{}'));
  } catch (error) {
    logError(`read ${path}`, error);
    return {};
  }
}

/** The entries of an object-valued key, with later files winning. */
export function mergeEntries(settings: Settings[], key: string): Map<string, unknown> {
  return new Map(settings.flatMap((file) => Object.entries(toRecord(file[key]))));
}
