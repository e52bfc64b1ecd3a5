import { join } from 'pathe';
import { recoverWith } from '../platform/debug-log.ts';
import type { FileSystem } from '../platform/file-system.ts';
import type { Launch, Layer } from './launch.ts';
import { findRepository, listAncestors, mapToCheckout, type Repository } from './repository.ts';

export interface RuleFileLocation {
  layer: Layer;
  path: string;
  /** The file with the other YAML extension, if both exist. */
  duplicatePath?: string;
}

export interface Project {
  root: string;
  repository: Repository | undefined;
  /** The launch directory and its parents up to the repository root, nearest first. */
  directories: string[];
  /** In the order personal, project, local. Later files override earlier ones. */
  ruleFiles: RuleFileLocation[];
  /** The directories that were searched for rule files. */
  searchedDirectories: string[];
}

interface RuleFileOwner {
  directory: string;
  files: RuleFileLocation[];
}

export const RULE_FILE_BASE_NAMES: Record<Layer, string> = {
  personal: 'context-skills',
  project: 'context-skills',
  local: 'context-skills.local',
};

export async function locateProject(fileSystem: FileSystem, launch: Launch): Promise<Project> {
  const { personalRuleDirectory, projectRuleDirectory, ruleFile } = launch;
  const searchedDirectories: string[] = [];
  function searchDirectory(directory: string, layers: Layer[]): Promise<RuleFileLocation[]> {
    searchedDirectories.push(directory);
    return listRuleFiles(fileSystem, directory, layers);
  }
  const personalFiles = personalRuleDirectory ? await searchDirectory(personalRuleDirectory, ['personal']) : [];
  const repository = launch.known ? launch.known.repository : await findRepository(fileSystem, launch.directory);
  const ancestors = listAncestors(launch.directory);
  const directories = ancestors.slice(0, ancestors.indexOf(repository?.root ?? launch.directory) + 1);

  async function findProjectFiles(directory: string): Promise<RuleFileLocation[]> {
    const ruleDirectory = join(directory, projectRuleDirectory);
    const files =
      ruleDirectory === personalRuleDirectory ? [] : await searchDirectory(ruleDirectory, ['project', 'local']);
    if (!repository?.mainCheckout || files.at(-1)?.layer === 'local') return files;
    // Git ignores the local file, so a worktree uses that of the main checkout.
    const mainDirectory = mapToCheckout(repository.mainCheckout, repository, directory);
    return files.concat(await searchDirectory(join(mainDirectory, projectRuleDirectory), ['local']));
  }
  const owner = await findNearestOwner(directories, findProjectFiles);
  const ruleFiles = [...personalFiles, ...(owner?.files ?? [])].filter(({ layer }) => launch.layers.includes(layer));
  return {
    root: owner?.directory ?? repository?.root ?? launch.directory,
    repository,
    directories,
    ruleFiles: ruleFile ? [{ layer: 'project', path: ruleFile }] : ruleFiles,
    searchedDirectories,
  };
}

/** The nearest directory with a project file or, if there is none, the nearest with only a local file. */
async function findNearestOwner(
  directories: string[],
  findFiles: (directory: string) => Promise<RuleFileLocation[]>,
): Promise<RuleFileOwner | undefined> {
  let localOwner: RuleFileOwner | undefined;
  for (const directory of directories) {
    const files = await findFiles(directory);
    if (files[0]?.layer === 'project') return { directory, files };
    if (files[0]) localOwner ??= { directory, files };
  }
  return localOwner;
}

async function listRuleFiles(fileSystem: FileSystem, directory: string, layers: Layer[]): Promise<RuleFileLocation[]> {
  // If `directory` cannot be listed, assume the default file name. Reading that file then reports the cause.
  const defaultEntries = [{ name: `${RULE_FILE_BASE_NAMES.project}.yml` }];
  const entries = await fileSystem.list(directory).catch(recoverWith(defaultEntries, `list ${directory}`));
  return layers.flatMap((layer): RuleFileLocation[] => {
    const [path, duplicatePath] = [`${RULE_FILE_BASE_NAMES[layer]}.yml`, `${RULE_FILE_BASE_NAMES[layer]}.yaml`]
      .filter((name) => entries.some((entry) => entry.name === name))
      .map((name) => `${directory}/${name}`);
    return path ? [{ layer, path, duplicatePath }] : [];
  });
}
