import {
  createMemoryCache,
  type DirectoryEntry,
  type FileSystem,
  getCacheStamp,
} from '../../../platform/file-system.ts';
import { getErrorMessage } from '../../../util/strings.ts';
import { memoize } from '../../../util/values.ts';
import type { Host } from './api.ts';
import { getOrComputeStored } from './stored-cache.ts';

const cacheInMemory = createMemoryCache();

/** The file system for one event. Each host call takes about 0.5 ms, so `stat` and `list` are memoized. */
export function createHostFileSystem($: Host): FileSystem {
  const stat = memoize(async (path: string) => {
    const status = await $.fs.stat(path).catch(ignoreMissingPath);
    if (!status) return undefined;
    const { kind, size, mtimeMs, version } = status;
    return { isFile: kind === 'file', size, modifiedMs: mtimeMs, version: `${version}` };
  });
  const list = memoize(async (directory: string): Promise<DirectoryEntry[]> => {
    const entries = (await $.fs.list(directory).catch(ignoreMissingPath)) ?? [];
    return entries.map(({ name, kind, isLink }) => ({
      name,
      kind: isLink ? 'link' : kind === 'dir' ? 'directory' : 'file',
    }));
  });
  async function read(path: string): Promise<string> {
    const readText = async (): Promise<string> => (await $.fs.read(path)).replace(/^\ufeff/, '');
    // Rule files are the only files that every prompt reads.
    const status = /\.ya?ml$/.test(path) && (await stat(path));
    return status ? cacheInMemory(`text ${path}`, getCacheStamp(status), readText) : readText();
  }
  const getRealPath = async (path: string): Promise<string> =>
    (await $.fs.stat(path, { resolve: true })).realPath ?? path;
  const cached: FileSystem['cached'] = (name, stamp, compute) =>
    cacheInMemory(name, stamp, () => getOrComputeStored($, name, stamp, compute));
  return { read, stat, list, getRealPath, cached };
}

function ignoreMissingPath(error: unknown): undefined {
  if (!/\b(ENOENT|ENOTDIR)\b/.test(getErrorMessage(error))) throw error;
}
