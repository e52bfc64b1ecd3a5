import { existsSync, lstatSync, readdirSync, readFileSync, renameSync, rmdirSync, rmSync, statSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { writeFileSync } from 'atomically';
import { hasGeneratedMarker } from './markers.ts';

/** One step of `init` or `uninstall`. All steps are planned before any is applied, which also gives `--dry-run`. */
export type Change =
  | { action: 'create' | 'update'; path: string; content: string | Buffer }
  | { action: 'remove' | 'prune'; path: string }
  | { action: 'move'; path: string; to: string };

const BACKUP_SUFFIX = '.before-init';

/** Unlike `existsSync`, true for a dangling symbolic link. */
export function pathExists(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
}

/** Returns undefined unless `path` resolves to a regular file. */
export function readFileBytes(path: string): Buffer | undefined {
  return statSync(path, { throwIfNoEntry: false })?.isFile() ? readFileSync(path) : undefined;
}

/** The file as UTF-8 text, including any byte order mark, so that an edit preserves it. */
export function readFileText(path: string): string | undefined {
  return readFileBytes(path)?.toString();
}

export function planFileWrite(path: string, content: string | Buffer): Change[] {
  const currentBytes = readFileBytes(path);
  if (!currentBytes && pathExists(path)) throw new Error(`${path} is not a file or a symbolic link to a file`);
  if (currentBytes?.equals(Buffer.from(content))) return [];
  return [{ action: currentBytes ? 'update' : 'create', path, content }];
}

/** Writes a generated file, unless only its formatting differs. Any other file at `path` is moved to a backup. */
export function planGeneratedFile(path: string, content: string): Change[] {
  const currentContent = readFileText(path) ?? '';
  if (hasGeneratedMarker(currentContent) && isSameExceptFormatting(path, currentContent, content)) return [];
  if (!pathExists(path) || hasGeneratedMarker(currentContent)) return planFileWrite(path, content);
  let backupPath = path + BACKUP_SUFFIX;
  for (let index = 2; pathExists(backupPath); index++) backupPath = `${path}${BACKUP_SUFFIX}-${index}`;
  return [
    { action: 'move', path, to: backupPath },
    { action: 'create', path, content },
  ];
}

/** Compares JSON by value, and other text without regard to line endings. */
function isSameExceptFormatting(path: string, actual: string, expected: string): boolean {
  if (!path.endsWith('.json')) return actual.replaceAll('\r\n', '\n') === expected;
  try {
    // `trim` also removes a byte order mark.
    return isDeepStrictEqual(JSON.parse(actual.trim()), JSON.parse(expected));
  } catch {
    return false;
  }
}

/** Reverts `planGeneratedFile`. */
export function planGeneratedFileRemoval(path: string): Change[] {
  if (!hasGeneratedMarker(readFileText(path) ?? '')) return [];
  const changes: Change[] = [{ action: 'remove', path }];
  if (pathExists(path + BACKUP_SUFFIX)) changes.push({ action: 'move', path: path + BACKUP_SUFFIX, to: path });
  return changes;
}

export function applyChange(change: Change): void {
  switch (change.action) {
    case 'create':
    case 'update':
      // Follows symbolic links, creates parent directories and preserves the file mode.
      writeFileSync(change.path, change.content);
      break;
    case 'move':
      renameSync(change.path, change.to);
      break;
    case 'remove':
      rmSync(change.path);
      break;
    case 'prune':
      if (existsSync(change.path) && lstatSync(change.path).isDirectory() && readdirSync(change.path).length === 0)
        rmdirSync(change.path);
  }
}
