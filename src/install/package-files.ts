import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import manifest from '../../package.json' with { type: 'json' };

export const VERSION: string = manifest.version;

/** A file of the installed package. */
export function getPackageFilePath(path: string): string {
  return fileURLToPath(new URL(path, import.meta.resolve('context-skills/package.json')));
}

export function readPackageFile(path: string): string {
  return readFileSync(getPackageFilePath(path), 'utf8');
}
