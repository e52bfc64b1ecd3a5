import { basename, join } from 'pathe';
import { recoverWith } from '../../../platform/debug-log.ts';
import type { FileSystem } from '../../../platform/file-system.ts';
import type { Origin, SkillFile } from '../../../skills/skill.ts';
import type { ClaudeDiscoveryContext } from '../launch.ts';

/** The paths of the subdirectories of `directory`, including symlinks. */
export async function listSubdirectories(fileSystem: FileSystem, directory: string): Promise<string[]> {
  const entries = await fileSystem.list(directory).catch(recoverWith([], `list ${directory}`));
  return entries.filter(({ kind }) => kind !== 'file').map(({ name }) => `${directory}/${name}`);
}

/** `directory/NAME/SKILL.md` for each subdirectory. The scanner checks whether each file exists. */
export async function listSkillFiles(
  fileSystem: FileSystem,
  directory: string,
  origin: Origin,
  prefix = '',
): Promise<SkillFile[]> {
  const paths = await listSubdirectories(fileSystem, directory);
  return paths.map((path) => createSkillFile(directory, path.slice(directory.length + 1), origin, prefix));
}

export function createSkillFile(directory: string, name: string, origin: Origin, prefix = ''): SkillFile {
  return { name: prefix + name, path: `${directory}/${name}/SKILL.md`, origin, prefix, frontmatterName: 'alias' };
}

/** `directory/NAME.md`, and `directory/GROUP/NAME.md` as `GROUP:NAME`. A subdirectory with a SKILL.md is one command. */
export async function listCommandFiles(
  { walkDirectories, limitWarnings }: ClaudeDiscoveryContext,
  directory: string,
  origin: Origin,
  prefix = '',
): Promise<SkillFile[]> {
  const levels = walkDirectories(directory, {
    // Symlinks are followed, so the depth limit is what ends a cycle.
    maxDepth: 6,
    maxDirectories: 300,
    includeIgnored: true,
    shouldEnter: ({ kind, name }) => kind !== 'file' && !name.endsWith('.md'),
    onLimit: (message) => limitWarnings.add(`the search for commands ${message}`),
  });
  const files: SkillFile[] = [];
  for (const { prefix: group, entries } of (await Array.fromAsync(levels)).flat()) {
    const isSkill = group !== '' && entries.some(({ name }) => name === 'SKILL.md');
    const fileNames = isSkill ? ['SKILL.md'] : entries.map(({ name }) => name).filter((name) => name.endsWith('.md'));
    for (const fileName of fileNames) {
      const name = prefix + (isSkill ? group.slice(0, -1) : group + basename(fileName, '.md')).replaceAll('/', ':');
      files.push({ name, path: `${directory}/${group}${fileName}`, origin, prefix, frontmatterName: 'ignored' });
    }
  }
  return files;
}

interface NestedSearchResult {
  files: SkillFile[];
  /** Set when `files` may be incomplete. */
  limitWarning?: string;
}

/** The skills in `.claude/skills` below the launch directory, each as `NAME` and, for a collision, `DIRECTORY:NAME`. */
export async function findNestedSkillFiles({
  fileSystem,
  launch,
  walkDirectories,
}: ClaudeDiscoveryContext): Promise<NestedSearchResult> {
  const result: NestedSearchResult = { files: [] };
  if (!launch.layers.includes('project')) return result;
  const levels = walkDirectories(launch.directory, {
    shouldEnter: ({ kind, name }) => kind === 'directory' && !name.startsWith('.'),
    onLimit(message) {
      result.limitWarning = `the search for nested skills ${message}; give a rule \`external: true\` if its skill is missed`;
    },
  });
  for (const { prefix, entries } of (await Array.fromAsync(levels)).flat()) {
    if (prefix === '' || !entries.some(({ name }) => name === '.claude')) continue;
    for (const file of await listSkillFiles(fileSystem, join(launch.directory, prefix, '.claude/skills'), 'nested')) {
      result.files.push(file, { ...file, name: `${prefix.slice(0, -1)}:${file.name}` });
    }
  }
  return result;
}
