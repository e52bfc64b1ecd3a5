import { memoize } from '../util/values.ts';
import { recoverWith } from './debug-log.ts';
import type { DirectoryEntry, FileSystem } from './file-system.ts';
import { createIgnoreReader, type IgnoreRoot } from './gitignore.ts';

export interface DirectoryListing {
  /** Relative to the start directory: empty, or with a trailing slash. */
  prefix: string;
  entries: DirectoryEntry[];
}

export interface WalkOptions {
  maxDepth?: number;
  maxDirectories?: number;
  shouldEnter?: (entry: DirectoryEntry) => boolean;
  /** Enter git-ignored directories too. */
  includeIgnored?: boolean;
  /** Directory names to enter even when they are ignored. */
  explicitNames?: string[];
  /** Called at the end of a walk that `maxDirectories` cut short, with a message that completes "the search for X". */
  onLimit(message: string): void;
}

/** Yields the directories under `start` breadth-first, one depth level at a time. */
export type DirectoryWalker = (start: string, options: WalkOptions) => AsyncGenerator<DirectoryListing[]>;

interface QueueItem {
  path: string;
  prefix: string;
  /** Whether the caller named this directory, as `start` or in `explicitNames`. */
  isExplicit: boolean;
  includeIgnored: boolean;
}

const DEFAULT_MAX_DIRECTORIES = 2000;
const ALWAYS_IGNORED_NAMES = ['.git', 'node_modules'];
/** A name that only a wildcard matches: if it is ignored, so is the whole content of its parent. */
const WILDCARD_PROBE = '\0';

/** All walks of one walker share their directory listings and ignore rules, so no directory is read twice. */
export function createDirectoryWalker(fileSystem: FileSystem, root: IgnoreRoot): DirectoryWalker {
  const listEntries = memoize(
    (directory: string): Promise<DirectoryEntry[]> =>
      fileSystem.list(directory).catch(recoverWith([], `list ${directory}`)),
  );
  const getIgnorePredicate = createIgnoreReader(fileSystem, root, listEntries);

  async function listChildren(
    parent: QueueItem,
    entries: DirectoryEntry[],
    options: WalkOptions,
  ): Promise<QueueItem[]> {
    const { shouldEnter = ({ kind }) => kind === 'directory', explicitNames = [] } = options;
    const subdirectories = entries.filter(shouldEnter);
    if (subdirectories.length === 0) return [];
    const isIgnored = parent.includeIgnored ? undefined : await getIgnorePredicate(parent.path);
    const includeIgnored = !isIgnored || (parent.isExplicit && isIgnored(WILDCARD_PROBE));
    const children: QueueItem[] = [];
    for (const { name } of subdirectories) {
      const isExplicit = explicitNames.includes(name);
      if (!isExplicit && (ALWAYS_IGNORED_NAMES.includes(name) || (!includeIgnored && isIgnored(name)))) continue;
      const path = `${parent.path.replace(/\/$/, '')}/${name}`;
      children.push({ path, prefix: `${parent.prefix}${name}/`, isExplicit, includeIgnored });
    }
    return children;
  }

  return async function* walkDirectories(start, options) {
    const { maxDepth = Infinity, maxDirectories = DEFAULT_MAX_DIRECTORIES, includeIgnored = false } = options;
    let queue: QueueItem[] = [{ path: start, prefix: '', isExplicit: start !== root.directory, includeIgnored }];
    let directoryCount = 0;
    for (let depth = 1; queue.length > 0; depth++) {
      const items = queue.slice(0, maxDirectories - directoryCount);
      directoryCount += items.length;
      const entryLists = await Promise.all(items.map(({ path }) => listEntries(path)));
      yield items.map(({ prefix }, index) => ({ prefix, entries: entryLists[index] ?? [] }));
      if (items.length < queue.length) {
        options.onLimit(`stopped at the limit of ${maxDirectories} directories under ${start}`);
        return;
      }
      if (depth >= maxDepth) return;
      const children = items.map((item, index) => listChildren(item, entryLists[index] ?? [], options));
      queue = (await Promise.all(children)).flat();
    }
  };
}
