import { recoverWith } from '../platform/debug-log.ts';
import { type FileSystem, getCacheStamp } from '../platform/file-system.ts';
import { memoize, removeDuplicates } from '../util/values.ts';
import type { SkillSource } from './frontmatter.ts';
import type { Skill, SkillFile } from './skill.ts';

export interface SkillScanResult {
  skills: Skill[];
  /** Changes whenever one of the files is added, edited or removed. */
  stamp: string;
}

interface SkillScanner {
  /** The skills that `files` define. The result is cached under `cacheKey` until one of the files changes. */
  scanFiles(files: SkillFile[], cacheKey: string): Promise<SkillScanResult>;
  readSource(path: string): Promise<SkillSource>;
}

/** The host ignores a larger file. */
const MAX_SKILL_BYTES = 1_000_000;

export function createSkillScanner(fileSystem: FileSystem): SkillScanner {
  const getStat = memoize((path: string) => fileSystem.stat(path).catch(recoverWith(undefined, `stat ${path}`)));

  // An unreadable file is a skill with no metadata.
  const readSource = memoize(async (path: string) => {
    const { parseSkill } = await import('./frontmatter.ts');
    return parseSkill(await fileSystem.read(path).catch(recoverWith('', `read ${path}`)));
  });

  // A case-insensitive file system finds the directory under any casing, but skill names are case-sensitive.
  async function hasExactCase({ unlistedDirectory, name }: SkillFile): Promise<boolean> {
    if (!unlistedDirectory) return true;
    return (await fileSystem.list(unlistedDirectory).catch(recoverWith([], `list ${unlistedDirectory}`))).some(
      (entry) => entry.name === name,
    );
  }

  async function readSkills(file: SkillFile): Promise<Skill[]> {
    if (file.isInline) return [{ name: file.name, aliases: [], origin: file.origin, path: file.path }];
    return (await hasExactCase(file)) ? [toSkill(file, await readSource(file.path))] : [];
  }

  async function scanFiles(files: SkillFile[], cacheKey: string): Promise<SkillScanResult> {
    const stats = await Promise.all(files.map(({ path }) => getStat(path)));
    const existingFiles: SkillFile[] = [];
    let stamp = '';
    for (const [index, file] of files.entries()) {
      const stat = stats[index];
      if (!stat?.isFile || stat.size > MAX_SKILL_BYTES) continue;
      existingFiles.push(file);
      stamp += `${file.path} ${file.name} ${file.origin} ${getCacheStamp(stat)}\n`;
    }
    if (existingFiles.length === 0) return { skills: [], stamp };
    const readAll = async (): Promise<Skill[]> => (await Promise.all(existingFiles.map(readSkills))).flat();
    return { skills: await fileSystem.cached(`skills ${cacheKey}`, stamp, readAll), stamp };
  }

  return { scanFiles, readSource };
}

function toSkill(file: SkillFile, source: SkillSource): Skill {
  const { path, origin, prefix, frontmatterName } = file;
  const declaredName = frontmatterName === 'ignored' ? undefined : source.name;
  const name = declaredName && frontmatterName === 'canonical' ? prefix + declaredName : file.name;
  const aliases = declaredName && prefix + declaredName !== name ? [prefix + declaredName, declaredName] : [];
  if (file.hasUnprefixedAlias) aliases.push(name.slice(prefix.length));
  return {
    name,
    aliases: removeDuplicates(aliases),
    origin,
    path,
    ...((source.hasPathCondition || origin === 'nested') && { isConditional: true }),
    ...(source.forks && { runsInFork: true }),
    ...(source.isManualOnly && { blockReason: 'manual-only' }),
  };
}
