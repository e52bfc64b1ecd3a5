// biome-ignore lint/style/noRestrictedImports: `resolve` is called only for a relative path
import { isAbsolute, join, resolve } from 'pathe';

/** Replaces pathe's `resolve`, which turns `\\server\share` into `/server/share`, and `C:\` into `/C:`. */
export function resolvePath(...parts: string[]): string {
  const path = join(...parts.slice(Math.max(0, parts.findLastIndex(isAbsolute))));
  if (!isAbsolute(path)) return resolve(path);
  return path.endsWith('/') && !/^(?:[A-Z]:)?\/$/.test(path) ? path.slice(0, -1) : path;
}
