import { basename, isAbsolute } from 'pathe';
import { recoverWith } from '../../../platform/debug-log.ts';
import type { FileSystem } from '../../../platform/file-system.ts';
import { resolvePath } from '../../../util/paths.ts';
import { toList, toOptionalString, toRecord } from '../../../util/values.ts';
import type { ClaudeDiscoveryContext } from '../launch.ts';
import { mergeEntries, readJson, type Settings } from '../settings.ts';
import { listSubdirectories } from './skill-files.ts';
import { listSyncedAccountDirectories } from './synced.ts';

export interface Plugin {
  directory: string;
  name: string;
  /** The part of the plugin ID after `@`. */
  marketplace: string;
  manifest: Settings;
  /** Its marketplace entry, which can declare skills and commands as a manifest does. */
  entry: Settings;
}

export const MANIFEST_PATH = '.claude-plugin/plugin.json';
export const SKILLS_DIR_MARKETPLACE = 'skills-dir';

/** Every enabled plugin, highest precedence first. Each of `skillDirectories` that has a manifest is a plugin too. */
export async function listEnabledPlugins(
  context: ClaudeDiscoveryContext,
  settings: Settings[],
  skillDirectories: string[],
): Promise<Plugin[]> {
  const { fileSystem } = context;
  const enabledById = mergeEntries(settings, 'enabledPlugins');
  async function loadEnabled(directories: Promise<string[]>, marketplace: string): Promise<Plugin[]> {
    const plugins = await Promise.all((await directories).map((path) => loadPlugin(fileSystem, path, marketplace)));
    return plugins.filter(
      ({ name, manifest }) => (enabledById.get(`${name}@${marketplace}`) ?? manifest.defaultEnabled) !== false,
    );
  }
  const enabledIds = [...enabledById].filter(([, isEnabled]) => isEnabled === true).map(([id]) => id);
  const groups = await Promise.all([
    loadEnabled(listInlineDirectories(context), 'inline'),
    loadEnabled(filterByManifest(fileSystem, skillDirectories), SKILLS_DIR_MARKETPLACE),
    loadInstalledPlugins(context, enabledIds),
    loadEnabled(listSyncedDirectories(context, settings), 'synced'),
  ]);
  return groups.flat();
}

async function loadPlugin(
  fileSystem: FileSystem,
  directory: string,
  marketplace: string,
  entry: Settings = {},
): Promise<Plugin> {
  const manifest = await readJson(fileSystem, `${directory}/${MANIFEST_PATH}`);
  const name = toOptionalString(manifest.name) ?? toOptionalString(entry.name) ?? basename(directory);
  return { directory, name, marketplace, manifest, entry };
}

async function filterByManifest(fileSystem: FileSystem, directories: string[]): Promise<string[]> {
  const stats = await Promise.all(
    directories.map((directory) =>
      fileSystem
        .stat(`${directory}/${MANIFEST_PATH}`)
        .catch(recoverWith(undefined, `stat ${directory}/${MANIFEST_PATH}`)),
    ),
  );
  return directories.filter((_, index) => stats[index]);
}

/** The SDK's `plugins` and `CLAUDE_CODE_PLUGIN_DIRS`. Each path is a plugin, or a directory of plugins. */
async function listInlineDirectories(context: ClaudeDiscoveryContext): Promise<string[]> {
  const { fileSystem, launch } = context;
  const paths = [...(launch.pluginDirectories ?? []), ...(await readPluginDirsVariable(context))];
  const groups = paths.map(async (path) => {
    if ((await filterByManifest(fileSystem, [path])).length > 0) return [path];
    const children = await filterByManifest(fileSystem, await listSubdirectories(fileSystem, path));
    return children.length > 0 ? children : [path];
  });
  return (await Promise.all(groups)).flat();
}

/** Claude Code also takes the variable from the personal settings, but not from a project's. It ignores relative paths. */
async function readPluginDirsVariable({ fileSystem, launch }: ClaudeDiscoveryContext): Promise<string[]> {
  const { configDirectory, layers, home, hostVariables } = launch;
  const settings =
    configDirectory && layers.includes('personal')
      ? await readJson(fileSystem, `${configDirectory}/settings.json`)
      : {};
  const value =
    toOptionalString(toRecord(settings.env).CLAUDE_CODE_PLUGIN_DIRS) ?? hostVariables.CLAUDE_CODE_PLUGIN_DIRS;
  const delimiter = /^\/(?!\/)/.test(launch.directory) ? ':' : ';';
  return (value?.split(delimiter) ?? [])
    .map((path) => path.trim().replace(/^~(?=$|[\\/])/, () => home ?? '~'))
    .filter((path) => isAbsolute(path))
    .map((path) => resolvePath(path));
}

async function listSyncedDirectories(context: ClaudeDiscoveryContext, settings: Settings[]): Promise<string[]> {
  const accountDirectories = await listSyncedAccountDirectories(context, settings, 'plugins');
  return (await Promise.all(accountDirectories.map((path) => listSubdirectories(context.fileSystem, path)))).flat();
}

async function loadInstalledPlugins(
  { fileSystem, launch, project }: ClaudeDiscoveryContext,
  ids: string[],
): Promise<Plugin[]> {
  if (!launch.configDirectory || ids.length === 0) return [];
  const [registry, marketplaces] = await Promise.all([
    readJson(fileSystem, `${launch.configDirectory}/plugins/installed_plugins.json`),
    readJson(fileSystem, `${launch.configDirectory}/plugins/known_marketplaces.json`),
  ]);
  const plugins = ids.map(async (id): Promise<Plugin[]> => {
    const [name = id, marketplace = ''] = id.split('@');
    const source = await findSourceDirectory(fileSystem, toRecord(marketplaces[marketplace]), name);
    if (source) return [await loadPlugin(fileSystem, source.directory, marketplace, source.entry)];
    const installation = toList(toRecord(registry.plugins)[id])
      .map(toRecord)
      .find(
        ({ projectPath }) => typeof projectPath !== 'string' || project.directories.includes(resolvePath(projectPath)),
      );
    if (typeof installation?.installPath !== 'string') return [];
    const declarations = toRecord(installation.entryDeclarations);
    const entry = { ...declarations, name, source: declarations.relativeSource };
    return [await loadPlugin(fileSystem, resolvePath(installation.installPath), marketplace, entry)];
  });
  return (await Promise.all(plugins)).flat();
}

/** A plugin from a directory marketplace runs from its source directory, not from its installed copy. */
async function findSourceDirectory(
  fileSystem: FileSystem,
  marketplace: Settings,
  name: string,
): Promise<Pick<Plugin, 'directory' | 'entry'> | undefined> {
  const { source, path } = toRecord(marketplace.source);
  if (source !== 'directory' || typeof path !== 'string') return undefined;
  const { plugins } = await readJson(fileSystem, `${path}/.claude-plugin/marketplace.json`);
  const entry = toList(plugins)
    .map(toRecord)
    .find((plugin) => plugin.name === name);
  return typeof entry?.source === 'string' ? { directory: resolvePath(path, entry.source), entry } : undefined;
}
