import { basename, dirname, isAbsolute, join, normalize } from 'pathe';
import { recoverWith } from '../platform/debug-log.ts';
import type { FileSystem } from '../platform/file-system.ts';
import { resolvePath } from '../util/paths.ts';
import { memoize, removeDuplicates } from '../util/values.ts';
import type { Launch } from './launch.ts';
import type { Project } from './project.ts';
import { findRepository, mapToCheckout } from './repository.ts';

export interface ProjectPath {
  /** Relative to the project root, or only the base name of a file outside it. */
  path: string;
  isOutside: boolean;
  absolutePath?: string;
  /** The path with a leading `~/`, if it is in the home directory. */
  homePath?: string;
}

/** A relative path that normalization would not change. */
const PLAIN_PATH = /^\w[\w.-]*(?:\/\w[\w.-]*)*$/;

export type PathResolver = (written: string) => Promise<ProjectPath>;

/** Turns paths as users and tools write them into the root-relative form that globs are matched against. */
export function createPathResolver(
  fileSystem: FileSystem,
  launch: Launch,
  project: Project,
  workingDir: string,
  { isExact = false } = {},
): PathResolver {
  const { root, repository } = project;
  const cwd = normalize(workingDir);
  const bases = isExact ? [cwd] : removeDuplicates([cwd, launch.directory, root]);
  const listNames = memoize(async (directory: string) => {
    const entries = await fileSystem.list(directory).catch(recoverWith([], 'resolve a file reference'));
    return new Set(entries.map(({ name }) => name));
  });
  /** Resolves symlinks in `directory`, which need not exist. */
  const getRealDirectory: (directory: string) => Promise<string> = memoize(async (directory: string) => {
    const real =
      (await fileSystem.stat(directory).catch(recoverWith(undefined, 'resolve a file reference'))) &&
      (await fileSystem.getRealPath(directory).catch(recoverWith('', 'resolve a file reference')));
    if (real) return normalize(real);
    const parent = dirname(directory);
    return parent.length < directory.length ? join(await getRealDirectory(parent), basename(directory)) : directory;
  });

  /** The project root's counterpart in the worktree that holds `directory`, if that is a worktree of this project. */
  const getWorktreeRoot = memoize(async (directory: string): Promise<string | undefined> => {
    const checkout = repository && (await findRepository(fileSystem, directory));
    if (!checkout || checkout.root === repository.root || checkout.gitDirectory !== repository.gitDirectory)
      return undefined;
    return mapToCheckout(checkout.root, repository, root);
  });

  /** Resolves a relative `path` against the first base directory that contains its first segment. */
  async function toAbsolutePath(path: string): Promise<string> {
    if (isAbsolute(path)) return path;
    if (path.startsWith('~/')) return resolvePath(launch.home ?? '/', path.slice(2));
    if (bases.length === 1) return joinPath(cwd, path);
    const [first = ''] = path.split('/', 1);
    if (first === '..') return joinPath(cwd, path);
    for (const base of bases) if ((await listNames(base)).has(first)) return joinPath(base, path);
    return joinPath(launch.directory, path);
  }

  /** A path outside the root may resolve into the project through a symlink. */
  async function resolveSymlinks(path: string): Promise<string | undefined> {
    return getRelativePath(await getRealDirectory(root), `${await getRealDirectory(dirname(path))}/${basename(path)}`);
  }

  const homePrefix = launch.home && toPrefix(normalize(launch.home));
  const rootPrefix = toPrefix(root);

  return async (written) => {
    // A prompt may list thousands of paths, so the common case normalizes and awaits nothing.
    const isPlain = bases.length === 1 && PLAIN_PATH.test(written);
    const path = isPlain ? joinPath(cwd, written) : await toAbsolutePath(normalize(written).normalize('NFC'));
    const composedPath = path.normalize('NFC');
    const belowHome = homePrefix ? removePrefix(composedPath, homePrefix) : undefined;
    const createResult = (relativePath?: string): ProjectPath => ({
      path: relativePath ?? basename(path),
      isOutside: relativePath === undefined,
      absolutePath: path,
      homePath: belowHome && `~/${belowHome}`,
    });
    const inside = removePrefix(composedPath, rootPrefix);
    // On Windows, a stat of a UNC path authenticates to its server and blocks.
    if (inside === undefined && isOnOtherServer(path, root)) return createResult();
    // A worktree is outside the project, in a `worktrees` directory of the host, or at the working directory.
    const from = inside === undefined || inside.includes('worktrees/') ? dirname(path) : cwd;
    const worktree = from === launch.directory ? undefined : await getWorktreeRoot(from);
    const found = (worktree ? getRelativePath(worktree, path) : undefined) ?? inside ?? (await resolveSymlinks(path));
    return createResult(found);
  };
}

/** Both are normalized, and doing that again is most of the cost of a long listing of files. */
function joinPath(directory: string, path: string): string {
  const isPlain = path[0] !== '.' && !path.endsWith('/') && !directory.endsWith('/');
  return isPlain ? `${directory}/${path}` : resolvePath(directory, path);
}

function isOnOtherServer(path: string, root: string): boolean {
  const server = /^\/\/[^/]+/.exec(path)?.[0];
  return server !== undefined && !root.startsWith(`${server}/`);
}

function getRelativePath(directory: string, path: string): string | undefined {
  return removePrefix(path.normalize('NFC'), toPrefix(directory));
}

function toPrefix(directory: string): string {
  return (directory.endsWith('/') ? directory : `${directory}/`).normalize('NFC');
}

function removePrefix(path: string, prefix: string): string | undefined {
  return path.startsWith(prefix) ? path.slice(prefix.length) : undefined;
}
