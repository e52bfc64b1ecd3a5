import { dirname } from 'pathe';
import type { SkillCatalog } from '../../../skills/catalog.ts';
import { createSkillScanner, type SkillScanResult } from '../../../skills/scanner.ts';
import { hasName, type Skill, type SkillFile } from '../../../skills/skill.ts';
import { createLazyGetter, memoize } from '../../../util/values.ts';
import type { ClaudeDiscoveryContext } from '../launch.ts';
import { readSettings } from '../settings.ts';
import { listBundledSkills } from './bundled.ts';
import { createBlockChecker } from './permissions.ts';
import { listPluginFiles } from './plugin-files.ts';
import { listEnabledPlugins } from './plugins.ts';
import { createSearchPaths, type SkillSearchPath } from './search-paths.ts';
import { createSkillFile, findNestedSkillFiles, listCommandFiles, listSkillFiles } from './skill-files.ts';
import { listSyncedSkillFiles } from './synced.ts';

/** The catalog of the skills that Claude Code would find. */
export function createCatalog(context: ClaudeDiscoveryContext): SkillCatalog {
  const { fileSystem, launch, project, limitWarnings } = context;
  const { scanFiles, readSource } = createSkillScanner(fileSystem);
  const getSettings = createLazyGetter(() => readSettings(fileSystem, launch, project));
  const getBlockChecker = createLazyGetter(async () => createBlockChecker(context, await getSettings()));
  const searchNested = createLazyGetter(() => findNestedSkillFiles(context));

  const skillPaths = createSearchPaths(context, 'skills', (directory, origin) => {
    const listAll = createLazyGetter(() => listSkillFiles(fileSystem, directory, origin));
    return async (name) =>
      name === undefined ? listAll() : [{ ...createSkillFile(directory, name, origin), unlistedDirectory: directory }];
  });
  const commandPaths = createSearchPaths(context, 'commands', (directory, origin) =>
    createLazyGetter(() => listCommandFiles(context, directory, origin)),
  );
  const namespacedPaths: SkillSearchPath[] = [
    createLazyGetter(async () => {
      const files = (await listFiles(skillPaths)).filter(({ origin }) => origin !== 'managed');
      const directories = files.map(({ path }) => dirname(path));
      return listPluginFiles(context, await listEnabledPlugins(context, await getSettings(), directories));
    }),
    createLazyGetter(async () => listSyncedSkillFiles(context, await getSettings())),
  ];

  async function findByFileName(searchPaths: SkillSearchPath[], name: string): Promise<Skill[]> {
    const groups = searchPaths.map(async (searchPath) => {
      const files = (await searchPath(name)).filter((file) => file.name === name);
      return (await scanFiles(files, files[0]?.path ?? '')).skills.filter((skill) => skill.name === name);
    });
    return (await Promise.all(groups)).flat();
  }

  async function applyRestrictions(skill: Skill): Promise<Skill> {
    const getBlockReason = await getBlockChecker();
    return { ...skill, blockReason: skill.blockReason ?? (await getBlockReason(skill)) };
  }

  const scanInstalled = createLazyGetter(async (): Promise<SkillScanResult> => {
    const files = await listFiles([...skillPaths, ...commandPaths, ...namespacedPaths]);
    const { skills, stamp } = await scanFiles(files, launch.directory);
    return { skills: await Promise.all(resolveCollisions(skills).map(applyRestrictions)), stamp };
  });

  /** Cheapest first: by file name, then by alias, which reads every skill. */
  const findKnown = memoize(async (name: string): Promise<Skill | undefined> => {
    const skills = await findByFileName(skillPaths, name);
    const unconditional = skills.find((skill) => getPrecedence(skill) === 0);
    if (unconditional) return unconditional;
    skills.push(...(await findByFileName([...commandPaths, ...(name.includes(':') ? namespacedPaths : [])], name)));
    const [match] = resolveCollisions([...skills, ...listBundledSkills().filter((skill) => skill.name === name)]);
    return match ?? (await scanInstalled()).skills.find((skill) => hasName(skill, name));
  });

  async function findNested(name: string): Promise<Skill | undefined> {
    const { files, limitWarning } = await searchNested();
    const [skill] = await findByFileName([async () => files], name);
    if (!skill && limitWarning) limitWarnings.add(limitWarning);
    return skill;
  }

  async function findSkill(name: string, external = false): Promise<Skill | undefined> {
    const [known] = await Promise.all([findKnown(name), getBlockChecker()]);
    const skill = known ?? (external ? { name, aliases: [], origin: 'external' } : await findNested(name));
    return skill && applyRestrictions(skill);
  }

  async function listAllSkills(): Promise<Skill[]> {
    const { files, limitWarning } = await searchNested();
    if (limitWarning) limitWarnings.add(limitWarning);
    const skills = resolveCollisions([...(await scanInstalled()).skills, ...listBundledSkills()]);
    // A nested skill is listed once: under its unqualified name, unless another skill has that name.
    for (const nested of (await scanFiles(files, `nested ${launch.directory}`)).skills) {
      const isListed = ({ name, path, origin }: Skill): boolean =>
        name === nested.name || (origin === 'nested' && path === nested.path);
      if (!skills.some(isListed)) skills.push(nested);
    }
    return Promise.all(skills.map(applyRestrictions));
  }

  return { findSkill: findSkill, scanInstalled: scanInstalled, listSkills: listAllSkills, readSource: readSource };
}

async function listFiles(searchPaths: SkillSearchPath[]): Promise<SkillFile[]> {
  return (await Promise.all(searchPaths.map((searchPath) => searchPath()))).flat();
}

/** Lower wins: on a name collision, the Skill tool skips a skill that is manual-only or not yet registered. */
function getPrecedence({ blockReason, isConditional }: Skill): number {
  if (blockReason === 'manual-only') return 2;
  return isConditional ? 1 : 0;
}

/** For each name, the skill that the Skill tool would load. */
function resolveCollisions(skills: Skill[]): Skill[] {
  const skillsByName = new Map<string, Skill>();
  for (const skill of skills) {
    const current = skillsByName.get(skill.name);
    if (!current || getPrecedence(skill) < getPrecedence(current)) skillsByName.set(skill.name, skill);
  }
  return [...skillsByName.values()];
}
