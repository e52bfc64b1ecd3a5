import type { SkillCatalog } from '../skills/catalog.ts';
import type { DiscoveryContext } from '../skills/discovery-context.ts';
import type { SkillSource } from '../skills/frontmatter.ts';
import { createSkillScanner, type SkillScanResult } from '../skills/scanner.ts';
import type { BlockReason, Origin, Skill, SkillFile } from '../skills/skill.ts';
import { createLazyGetter } from '../util/values.ts';
import type { HostLaunch } from './host-definition.ts';

export type HostContext = DiscoveryContext<HostLaunch>;

/** How a host finds skills. Each also reads `.agents/skills` in the project and in the home directory. */
export interface SkillLayout {
  /** Relative to the project. */
  projectDirectories: string[];
  /** Whether the parents of the launch directory are searched, up to the repository root. */
  searchesParents: boolean;
  /** How many directory levels can lie between a skills directory and a SKILL.md. */
  maxDepth: number;
  /** The skills that the host ships, relative to its directory. */
  bundledDirectory?: string;
  isListed(source: SkillSource): boolean;
  getBlockReason(context: HostContext, skill: Skill): Promise<BlockReason | undefined>;
}

export function createLayoutCatalog(layout: SkillLayout, context: HostContext): SkillCatalog {
  const { scanFiles, readSource } = createSkillScanner(context.fileSystem);
  const cacheKey = `${context.launch.hostDirectory} ${context.launch.directory}`;

  const scanListed = createLazyGetter(async (): Promise<SkillScanResult> => {
    const { skills, stamp } = await scanFiles(await listSkillFiles(layout, context), cacheKey);
    async function filterListed(): Promise<Skill[]> {
      const skillsByName = new Map<string, Skill>();
      for (const { name, origin, path = '', blockReason } of skills) {
        if (!layout.isListed(await readSource(path))) continue;
        skillsByName.getOrInsert(name, { name, aliases: [], origin, path, blockReason });
      }
      return [...skillsByName.values()];
    }
    return { skills: await context.fileSystem.cached(`listed skills ${cacheKey}`, stamp, filterListed), stamp };
  });

  async function applySettings(skill: Skill): Promise<Skill> {
    return { ...skill, blockReason: await layout.getBlockReason(context, skill) };
  }

  async function scanInstalled(): Promise<SkillScanResult> {
    const { skills, stamp } = await scanListed();
    const configuredSkills = await Promise.all(skills.map(applySettings));
    return { skills: configuredSkills, stamp: stamp + configuredSkills.map(({ blockReason }) => blockReason).join() };
  }

  return {
    async findSkill(name, external) {
      const skill = (await scanListed()).skills.find((candidate) => candidate.name === name);
      if (skill) return applySettings(skill);
      return external ? { name, aliases: [], origin: 'external' } : undefined;
    },
    scanInstalled,
    listSkills: async () => (await scanInstalled()).skills.toSorted((a, b) => (a.name < b.name ? -1 : 1)),
    readSource,
  };
}

/** Highest precedence first. */
function listSearchPaths(layout: SkillLayout, { launch, project }: HostContext): [string, Origin][] {
  const { home, hostDirectory } = launch;
  const paths: [string, Origin][] = [];
  for (const base of layout.searchesParents ? project.directories : [launch.directory]) {
    for (const directory of layout.projectDirectories) paths.push([`${base}/${directory}`, 'project']);
  }
  if (home) paths.push([`${home}/.agents/skills`, 'personal'], [`${hostDirectory}/skills`, 'personal']);
  if (home && layout.bundledDirectory) paths.push([`${hostDirectory}/${layout.bundledDirectory}`, 'bundled']);
  return paths;
}

async function listSkillFiles(layout: SkillLayout, context: HostContext): Promise<SkillFile[]> {
  const files: SkillFile[] = [];
  for (const [directory, origin] of listSearchPaths(layout, context)) {
    const levels = context.walkDirectories(directory, {
      // Symbolic links are followed, so `maxDepth` is what ends a cycle.
      maxDepth: layout.maxDepth + 1,
      includeIgnored: true,
      shouldEnter: ({ kind, name }) => kind !== 'file' && !name.startsWith('.'),
      onLimit: (message) => context.limitWarnings.add(`the search for skills ${message}`),
    });
    for (const { prefix, entries } of (await Array.fromAsync(levels)).flat()) {
      const name = prefix.split('/').at(-2);
      if (!name || !entries.some((entry) => entry.name === 'SKILL.md')) continue;
      files.push({ name, path: `${directory}/${prefix}SKILL.md`, origin, prefix: '', frontmatterName: 'canonical' });
    }
  }
  return files;
}
