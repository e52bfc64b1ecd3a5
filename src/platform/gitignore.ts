import type { Ignore } from 'ignore';
import { dirname, join } from 'pathe';
import { memoize } from '../util/values.ts';
import { recoverWith } from './debug-log.ts';
import { type DirectoryEntry, type FileSystem, readOptionalFile } from './file-system.ts';

/** The patterns of one ignore file, which are relative to `prefix`, an absolute path with a trailing slash. */
interface IgnoreScope {
  prefix: string;
  patterns: Ignore;
}

/** Where the ignore rules start. */
export interface IgnoreRoot {
  directory: string;
  /** The repository's `info/exclude` file. */
  excludeFile?: string;
}

/** Returns a function that gives the predicate "git ignores this subdirectory name" for a directory under `root`. */
export function createIgnoreReader(
  fileSystem: FileSystem,
  root: IgnoreRoot,
  listEntries: (directory: string) => Promise<DirectoryEntry[]>,
): (directory: string) => Promise<(name: string) => boolean> {
  async function readScopes(directory: string, file: string | undefined): Promise<IgnoreScope[]> {
    // Like git, treat an unreadable ignore file as empty.
    const text = file && (await readOptionalFile(fileSystem, file).catch(recoverWith(undefined, `read ${file}`)));
    if (!text || !/^[^#\s]/m.test(text)) return [];
    const { default: createIgnore } = await import('ignore');
    const patterns = createIgnore({ ignorecase: false, allowRelativePaths: true }).add(text);
    return [{ prefix: join(directory, '/'), patterns }];
  }

  /** The scopes that apply inside `directory`, highest precedence first. */
  const getScopes = memoize(async (directory: string): Promise<IgnoreScope[]> => {
    const hasIgnoreFile = (await listEntries(directory)).some(({ name }) => name === '.gitignore');
    const own = await readScopes(directory, hasIgnoreFile ? join(directory, '.gitignore') : undefined);
    if (directory.length <= root.directory.length) return [...own, ...(await readScopes(directory, root.excludeFile))];
    const inherited = await getScopes(dirname(directory));
    if (isIgnored(inherited, directory)) return [...own, ...inherited];
    // An outer scope that ignores `directory` was overridden by an inner one, so it must not ignore the contents.
    return [...own, ...inherited.filter((scope) => !isIgnored([scope], directory))];
  });

  return memoize(async (directory: string) => {
    const scopes = await getScopes(directory);
    return memoize((name: string) => isIgnored(scopes, join(directory, name)));
  });
}

function isIgnored(scopes: IgnoreScope[], directory: string): boolean {
  for (const { prefix, patterns } of scopes) {
    const { ignored, unignored } = patterns.test(`${directory.slice(prefix.length)}/`);
    if (ignored || unignored) return ignored;
  }
  return false;
}
