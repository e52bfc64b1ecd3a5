import { type Dirent, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { hashString } from '../../util/strings.ts';
import { toRecord } from '../../util/values.ts';
import { logError } from '../debug-log.ts';
import type { DirectoryEntry, FileSystem } from '../file-system.ts';
import { readPrivateJson, writePrivateFile } from './private-directory.ts';

/** Identifies the running code, so that no other build or edited copy reads its cache. The build or the loader sets it. */
declare const BUILD_ID: string | undefined;

/** Uses synchronous calls, since starting Node's thread pool takes longer than these few calls. */
export function createNodeFileSystem(cached: FileSystem['cached'] = getOrComputeCached): FileSystem {
  return {
    // TextDecoder drops a byte order mark.
    read: async (path) => new TextDecoder().decode(readFileSync(path)),
    async stat(path) {
      const stat = ignoreNotFound(() => statSync(path, { throwIfNoEntry: false }));
      return (
        stat && {
          isFile: stat.isFile(),
          size: stat.size,
          modifiedMs: stat.mtimeMs,
          version: `${stat.ino}:${stat.ctimeMs}`,
        }
      );
    },
    async list(directory) {
      // A `stat` call is cheaper than an exception.
      const readEntries = (): Dirent[] | undefined =>
        statSync(directory, { throwIfNoEntry: false }) && readdirSync(directory, { withFileTypes: true });
      return ignoreNotFound(readEntries)?.map(toEntry) ?? [];
    },
    getRealPath: async (path) => realpathSync.native(path),
    cached,
  };
}

async function getOrComputeCached<T>(name: string, stamp: string, compute: () => Promise<T>): Promise<T> {
  // Unbundled source has no build ID, so it could not detect a stale entry.
  if (typeof BUILD_ID === 'undefined') return compute();
  const fileName = `cache-${hashString(`${BUILD_ID} ${name}`)}.json`;
  const stored = toRecord(readPrivateJson(fileName));
  if (stored.name === name && stored.stamp === stamp) return stored.value as T;
  const value = await compute();
  try {
    writePrivateFile(fileName, JSON.stringify({ name, stamp, value }));
  } catch (error) {
    // This only costs time. Conversation state is in the same directory, and a failure to write that is reported.
    logError('write the cache', error);
  }
  return value;
}

function ignoreNotFound<T>(operation: () => T): T | undefined {
  try {
    return operation();
  } catch (error) {
    if (['ENOENT', 'ENOTDIR'].includes((error as NodeJS.ErrnoException).code ?? '')) return undefined;
    throw error;
  }
}

function toEntry(entry: Dirent): DirectoryEntry {
  return { name: entry.name, kind: entry.isDirectory() ? 'directory' : entry.isSymbolicLink() ? 'link' : 'file' };
}
