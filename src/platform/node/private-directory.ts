import {
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';

const CLEANUP_INTERVAL_MS = 24 * 60 * 60 * 1000;
const MAX_FILE_AGE_MS = 7 * CLEANUP_INTERVAL_MS;

/** The directory for caches and conversation state. Throws if another user could read or create a file in it. */
export function getPrivateDirectory(): string {
  const uid = process.getuid?.();
  const directory = `${tmpdir()}/context-skills-${uid ?? 'user'}`;
  if (!existsSync(directory)) createDirectory(directory);
  const stats = lstatSync(directory);
  // Windows has no uid, and a temporary directory for each user.
  if (!stats.isDirectory() || (uid !== undefined && (stats.uid !== uid || (stats.mode & 0o077) !== 0))) {
    throw new Error(`${directory} is not a directory that only the current user can access`);
  }
  return directory;
}

/** Not `recursive`, which never returns on some read-only file systems. A concurrent hook may create it first. */
function createDirectory(directory: string): void {
  try {
    mkdirSync(directory, 0o700);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
  }
}

/** Returns undefined if the file is missing or unreadable. */
export function readPrivateFile(fileName: string): Buffer | undefined {
  try {
    const path = `${getPrivateDirectory()}/${fileName}`;
    return existsSync(path) ? readFileSync(path) : undefined;
  } catch {
    return undefined;
  }
}

/** Returns null if the file is missing or unreadable, and undefined if it is not valid JSON. */
export function readPrivateJson(fileName: string): unknown {
  try {
    return JSON.parse(readPrivateFile(fileName)?.toString() ?? 'null');
  } catch {
    return undefined;
  }
}

/** Replaces the file atomically. A library for this would take longer to load than the hook takes to run. */
export function writePrivateFile(fileName: string, content: string | Buffer): void {
  const directory = getPrivateDirectory();
  // Before the write, so that it also frees space on a full disk.
  removeExpiredFiles(directory);
  const temporaryPath = `${directory}/${fileName}.${process.pid}`;
  try {
    writeFileSync(temporaryPath, content, { mode: 0o600 });
    renameSync(temporaryPath, `${directory}/${fileName}`);
  } catch (error) {
    rmSync(temporaryPath, { force: true });
    throw error;
  }
}

function removeExpiredFiles(directory: string): void {
  const timestampPath = `${directory}/last-cleanup`;
  if ((getFileAgeMs(timestampPath) ?? Number.POSITIVE_INFINITY) < CLEANUP_INTERVAL_MS) return;
  for (const fileName of readdirSync(directory)) {
    const path = `${directory}/${fileName}`;
    if ((getFileAgeMs(path) ?? 0) > MAX_FILE_AGE_MS) rmSync(path, { force: true, recursive: true });
  }
  writeFileSync(timestampPath, `${Date.now()}`, { mode: 0o600 });
}

function getFileAgeMs(path: string): number | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats && Date.now() - stats.mtimeMs;
}
