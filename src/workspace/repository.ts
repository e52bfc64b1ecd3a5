import { dirname, join, relative } from 'pathe';
import { recoverWith } from '../platform/debug-log.ts';
import { type FileSystem, readOptionalFile } from '../platform/file-system.ts';
import { resolvePath } from '../util/paths.ts';

export interface Repository {
  /** The root directory of this checkout. */
  root: string;
  /** The git directory, which a checkout shares with its worktrees. */
  gitDirectory: string;
  /** The main checkout, if this one is a worktree of it. */
  mainCheckout?: string;
}

export async function findRepository(fileSystem: FileSystem, dir: string): Promise<Repository | undefined> {
  for (const root of listAncestors(dir)) {
    const gitDirectory = join(root, '.git');
    const stat = await fileSystem.stat(gitDirectory).catch(recoverWith(undefined, `stat ${gitDirectory}`));
    if (stat) return stat.isFile ? followPointer(fileSystem, root) : { root, gitDirectory };
  }
  return undefined;
}

/** In a worktree or a submodule, `.git` is a file that points into the git directory. */
async function followPointer(fileSystem: FileSystem, root: string): Promise<Repository> {
  const pointer = await readOptionalFile(fileSystem, join(root, '.git')).catch(
    recoverWith(undefined, `read ${join(root, '.git')}`),
  );
  const own = resolvePath(root, pointer?.match(/^gitdir: (.+)/)?.[1] ?? '.git');
  const gitDirectory = own.replace(/\/worktrees\/[^/]+$/, '');
  return {
    root,
    gitDirectory,
    mainCheckout: gitDirectory !== own && gitDirectory.endsWith('/.git') ? dirname(gitDirectory) : undefined,
  };
}

/** Where a directory of the repository is in another of its checkouts. */
export function mapToCheckout(checkout: string, { root }: Repository, directory: string): string {
  return join(checkout, relative(root, directory));
}

/** The directory and its parents, nearest first. */
export function listAncestors(dir: string): string[] {
  const parent = dirname(dir);
  return parent.length < dir.length && parent !== '.' ? [dir, ...listAncestors(parent)] : [dir];
}
