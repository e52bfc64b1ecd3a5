import { basename } from 'pathe';
import { recoverWith } from '../../../platform/debug-log.ts';
import type { FileSystem } from '../../../platform/file-system.ts';
import type { SkillFile } from '../../../skills/skill.ts';
import { resolvePath } from '../../../util/paths.ts';
import { isRecord, toRecord, toStringList } from '../../../util/values.ts';
import type { ClaudeDiscoveryContext } from '../launch.ts';
import { MANIFEST_PATH, type Plugin, SKILLS_DIR_MARKETPLACE } from './plugins.ts';
import { listCommandFiles, listSkillFiles } from './skill-files.ts';

/** The skills and commands of `plugins`. A skill that several plugins include belongs to the first. */
export async function listPluginFiles(context: ClaudeDiscoveryContext, plugins: Plugin[]): Promise<SkillFile[]> {
  const [skills, commands] = await Promise.all([
    Promise.all(plugins.map((plugin) => listPluginSkills(context.fileSystem, plugin))),
    Promise.all(plugins.map((plugin) => listPluginCommands(context, plugin))),
  ]);
  const skillsByPath = new Map<string, SkillFile>();
  for (const file of skills.flat()) skillsByPath.getOrInsert(file.path, file);
  return [...skillsByPath.values(), ...commands.flat()];
}

async function listPluginSkills(fileSystem: FileSystem, plugin: Plugin): Promise<SkillFile[]> {
  const exists = async (path: string): Promise<boolean> =>
    Boolean(await fileSystem.stat(path).catch(recoverWith(undefined, `stat ${path}`)));
  const resolveAll = (paths: unknown): string[] =>
    toStringList(paths).map((path) => resolvePath(plugin.directory, path));
  const defaultPath = `${plugin.directory}/skills`;
  const entryPaths = resolveAll(plugin.entry.skills);
  const paths = [...resolveAll(plugin.manifest.skills), ...entryPaths];

  // Declared paths add to the default, except where plugins share the marketplace root and each selects its skills.
  const isMarketplaceRoot = plugin.entry.source === './' || plugin.entry.source === '.';
  const replacesDefault = isMarketplaceRoot && (await Promise.all(entryPaths.map(exists))).includes(true);
  if (!replacesDefault && (await exists(defaultPath))) paths.unshift(defaultPath);

  if (paths.length === 0) {
    // In a skills directory, the root SKILL.md is already loaded as an ordinary skill.
    return plugin.marketplace === SKILLS_DIR_MARKETPLACE ? [] : [createSingleSkillFile(plugin, plugin.directory)];
  }
  const groups = paths.map(async (path) =>
    (await exists(`${path}/SKILL.md`))
      ? [createSingleSkillFile(plugin, path)]
      : listSkillFiles(fileSystem, path, 'plugin', `${plugin.name}:`),
  );
  return (await Promise.all(groups)).flat();
}

/** `commands` is a path, a list of paths, or an object from name to `source` or `content`. It replaces the default. */
async function listPluginCommands(context: ClaudeDiscoveryContext, plugin: Plugin): Promise<SkillFile[]> {
  async function listPath(relativePath: string, name?: string): Promise<SkillFile[]> {
    const path = resolvePath(plugin.directory, relativePath);
    if (path.endsWith('.md')) return [createPluginFile(plugin, name ?? basename(path, '.md'), path)];
    return listCommandFiles(context, path, 'plugin', `${plugin.name}:`);
  }
  async function listNamedCommand([name, definition]: [string, unknown]): Promise<SkillFile[]> {
    const { source, content } = toRecord(definition);
    if (typeof source === 'string') return listPath(source, name);
    if (typeof content !== 'string') return [];
    return [{ ...createPluginFile(plugin, name, `${plugin.directory}/${MANIFEST_PATH}`), isInline: true }];
  }

  const groups = [plugin.manifest.commands, plugin.entry.commands].flatMap((commands) =>
    isRecord(commands)
      ? Object.entries(commands).map(listNamedCommand)
      : toStringList(commands).map((path) => listPath(path)),
  );
  return groups.length > 0 ? (await Promise.all(groups)).flat() : listPath('commands');
}

function createSingleSkillFile(plugin: Plugin, directory: string): SkillFile {
  return { ...createPluginFile(plugin, basename(directory), `${directory}/SKILL.md`), frontmatterName: 'canonical' };
}

function createPluginFile(plugin: Plugin, name: string, path: string): SkillFile {
  const prefix = `${plugin.name}:`;
  return { name: prefix + name, path, origin: 'plugin', prefix, frontmatterName: 'ignored' };
}
