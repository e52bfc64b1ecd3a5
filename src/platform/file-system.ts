/** The engine's file I/O. It has one implementation for Node and one for Claude Code's plugin sandbox. */
export interface FileSystem {
  /** Rejects when the file cannot be read. */
  read(path: string): Promise<string>;
  /** Follows symbolic links. Undefined if `path` does not exist. */
  stat(path: string): Promise<FileStats | undefined>;
  /** Empty when there is no such directory. */
  list(directory: string): Promise<DirectoryEntry[]>;
  getRealPath(path: string): Promise<string>;
  /** The plain JSON value last built under `name`, if it was built for the same `stamp`. */
  cached<T>(name: string, stamp: string, build: () => Promise<T>): Promise<T>;
}

export interface FileStats {
  isFile: boolean;
  size: number;
  modifiedMs: number;
  /** Changes when the file is replaced or its modification time is set back. */
  version: string;
}

export interface DirectoryEntry {
  name: string;
  kind: 'file' | 'directory' | 'link';
}

export const MAX_FILE_BYTES: number = 2 * 1024 * 1024;

/** A file's text, or undefined when it is absent. Refuses devices and pipes, which a cloned link could point at. */
export async function readOptionalFile(fileSystem: FileSystem, path: string): Promise<string | undefined> {
  const stat = await fileSystem.stat(path);
  if (!stat) return undefined;
  if (!stat.isFile) throw new Error('it is not a regular file');
  if (stat.size > MAX_FILE_BYTES) throw new Error(`it is ${stat.size} bytes; the maximum is ${MAX_FILE_BYTES}`);
  return fileSystem.read(path);
}

/** A cache stamp that differs whenever the file's content may differ. */
export function getCacheStamp({ size, modifiedMs, version }: FileStats): string {
  // A second edit within one tick of the disk's clock would leave the same stat, so a file modified that recently is never cached.
  const tick = modifiedMs % 1000 === 0 ? 2000 : 20;
  return Math.abs(Date.now() - modifiedMs) < tick ? `${Math.random()}` : `${size}:${modifiedMs}:${version}`;
}

/** A cache in this process's memory, of bounded size. */
export function createMemoryCache(): FileSystem['cached'] {
  const entries = new Map<string, { stamp: string; value: unknown }>();
  return async <T>(name: string, stamp: string, build: () => Promise<T>): Promise<T> => {
    const entry = entries.get(name);
    if (entry?.stamp === stamp) return entry.value as T;
    const value = await build();
    if (entries.size >= 500) entries.clear();
    entries.set(name, { stamp, value });
    return value;
  };
}
