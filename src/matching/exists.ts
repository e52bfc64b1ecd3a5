import { recoverWith } from '../platform/debug-log.ts';
import type { FileSystem } from '../platform/file-system.ts';
import type { DirectoryWalker } from '../platform/walk-directories.ts';
import type { Searcher } from '../regex/searcher.ts';
import type { PathProbe } from '../regex/types.ts';
import { resolvePath } from '../util/paths.ts';
import type { Project } from '../workspace/project.ts';

interface ExistsContext {
  fileSystem: FileSystem;
  project: Project;
  walkDirectories: DirectoryWalker;
  /** Receives a warning when the search stops at a limit. */
  limitWarnings: Set<string>;
}

/** Whether the project has the path or glob of an `exists` entry. */
export async function checkPathExists(
  { fileSystem, project, walkDirectories, limitWarnings }: ExistsContext,
  { search }: Searcher,
  { text, base, glob, depth }: PathProbe,
): Promise<boolean> {
  const start = resolvePath(project.root, `./${base}`);
  if (!glob) return Boolean(await fileSystem.stat(start).catch(recoverWith(undefined, `stat ${start}`)));

  const requiredText = getRequiredText(text);
  const levels = walkDirectories(start, {
    maxDepth: depth,
    explicitNames: text.split(/[\\/{},|()]/),
    onLimit: (message) =>
      limitWarnings.add(
        `the search for \`exists: ${text}\` ${message}, so it counts as absent; start the glob with a directory name`,
      ),
  });
  for await (const level of levels) {
    for (const { prefix, entries } of level) {
      for (const { name } of entries) {
        if (name.includes(requiredText) && (await search(glob, prefix + name))) return true;
      }
    }
  }
  return false;
}

/** A substring of every file name that `glob` matches, which rejects most entries without a regex. May be empty. */
function getRequiredText(glob: string): string {
  const lastLiteral = /(?:^|[/*])([\w.-]+)\**$/.exec(glob)?.[1] ?? '';
  return glob.includes('|') || glob.endsWith('**') ? '' : lastLiteral;
}
