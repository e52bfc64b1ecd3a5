import { join } from 'pathe';
import { recoverWith } from '../../../platform/debug-log.ts';
import type { Origin, SkillFile } from '../../../skills/skill.ts';
import { createLazyGetter } from '../../../util/values.ts';
import type { ClaudeDiscoveryContext } from '../launch.ts';

/** Lists the skill files in one location. Given `name`, it may omit the others. */
export type SkillSearchPath = (name?: string) => Promise<SkillFile[]>;

/** A search path for each `skills` or `commands` directory that Claude Code reads, highest precedence first. */
export function createSearchPaths(
  { fileSystem, launch, project }: ClaudeDiscoveryContext,
  kind: 'skills' | 'commands',
  createSearchPath: (directory: string, origin: Origin) => SkillSearchPath,
): SkillSearchPath[] {
  const { configDirectory, managedDirectory, layers, addedDirectories = [] } = launch;
  const { repository } = project;
  function createForRoots(roots: string[], origin: Origin): SkillSearchPath[] {
    return roots
      .map((root) => join(root, '.claude'))
      .filter((directory) => directory !== configDirectory)
      .map((directory) => createSearchPath(`${directory}/${kind}`, origin));
  }

  const searchPaths = createForRoots([managedDirectory], 'managed');
  if (configDirectory && layers.includes('personal'))
    searchPaths.push(createSearchPath(`${configDirectory}/${kind}`, 'personal'));
  if (!layers.includes('project')) return searchPaths;

  // A worktree without the directory falls back to the main checkout's.
  const statWorktreeDirectory = createLazyGetter(() =>
    fileSystem
      .stat(`${repository?.root}/.claude/${kind}`)
      .catch(recoverWith(undefined, `stat ${repository?.root}/.claude/${kind}`)),
  );
  const fallbacks = createForRoots(repository?.mainCheckout ? [repository.mainCheckout] : [], 'project').map(
    (searchPath): SkillSearchPath =>
      async (name) =>
        (await statWorktreeDirectory()) ? [] : searchPath(name),
  );
  return [
    ...searchPaths,
    ...createForRoots(project.directories, 'project'),
    ...fallbacks,
    ...createForRoots(addedDirectories, 'added'),
  ];
}
