import { dirname } from 'pathe';
import type { Workspace } from '../engine/workspace.ts';
import { type ContextFile, findMatchingFile } from '../matching/files.ts';
import { recoverWith } from '../platform/debug-log.ts';
import { createSearcher } from '../regex/searcher.ts';
import type { Glob } from '../regex/types.ts';
import { hasTextCondition, type Trigger } from '../rules/rule.ts';
import { memoize } from '../util/values.ts';
import { createDiagnostic, type Diagnostic } from './diagnostic.ts';

const MAX_MATCH_RATIO = 0.9;
/** With fewer files, the match ratio is not meaningful. */
const MIN_SAMPLE_SIZE = 10;
const MAX_SAMPLE_SIZE = 200;
const MAX_DIRECTORIES = 100_000;

interface FileListing {
  files: ContextFile[];
  /** Set when `files` is incomplete. */
  limitMessage?: string;
}

/** Returns a function that reports the globs of a trigger that match none of the project's files, or nearly all. */
export function createGlobChecker(workspace: Workspace): (trigger: Trigger, file: string) => Promise<Diagnostic[]> {
  const listFiles = memoize(async (includeIgnored: boolean): Promise<FileListing> => {
    const listing: FileListing = { files: [] };
    const levels = workspace.walkDirectories(workspace.project.root, {
      maxDirectories: MAX_DIRECTORIES,
      includeIgnored,
      onLimit(message) {
        listing.limitMessage = message;
      },
    });
    for (const { prefix, entries } of (await Array.fromAsync(levels)).flat()) {
      for (const { name, kind } of entries) {
        if (kind !== 'directory') listing.files.push({ path: prefix + name, isOutside: false });
      }
    }
    return listing;
  });

  // A `files` glob also fires on git-ignored files, but those are listed only when no other file matches.
  const matchesAnyFile = memoize(async (globJson: string): Promise<boolean> => {
    for (const includeIgnored of [false, true]) {
      if (await findMatchingFile(createSearcher(), [JSON.parse(globJson)], (await listFiles(includeIgnored)).files))
        return true;
    }
    return false;
  });

  /** A glob with a leading slash counts as absolute if its first segment exists in the file system root. */
  async function canMatchOutside({ text, anchor, anchorOnly }: Glob): Promise<boolean> {
    if (!anchor || anchorOnly) return Boolean(anchorOnly);
    return Boolean(
      await workspace.fileSystem
        .stat(text.split('/', 2).join('/'))
        .catch(recoverWith(undefined, `stat ${text.split('/', 2).join('/')}`)),
    );
  }

  async function matchesMostFiles(globs: Glob[]): Promise<boolean> {
    const projectFiles = (await listFiles(false)).files.filter(
      ({ path }) => !path.startsWith(`${dirname(workspace.launch.projectRuleDirectory)}/`),
    );
    const sample = projectFiles.filter((_, index) => index % Math.ceil(projectFiles.length / MAX_SAMPLE_SIZE) === 0);
    const files = sample.length >= MIN_SAMPLE_SIZE ? sample : [{ path: 'any/file.at-all', isOutside: false }];
    const sampleSearcher = createSearcher();
    const matches = await Promise.all(files.map((file) => findMatchingFile(sampleSearcher, globs, [file])));
    return matches.filter(Boolean).length >= MAX_MATCH_RATIO * files.length;
  }

  async function reportUnmatchedGlob({ text }: Glob, file: string, line: Trigger['line']): Promise<Diagnostic> {
    const { limitMessage } = await listFiles(true);
    if (limitMessage)
      return createDiagnostic('search-limit', { file, line, message: `the search for ${text} ${limitMessage}` });
    const fix = 'globs are relative to the project root; for everything in a directory, write directory/**';
    return createDiagnostic('matches-no-file', { file, line, message: `${text} matches no file in this project`, fix });
  }

  return async (trigger, file) => {
    const { files: globs, line } = trigger;
    const findings: Diagnostic[] = [];
    for (const glob of (globs ?? []).filter(({ isNegated }) => !isNegated)) {
      if (await canMatchOutside(glob)) continue;
      if (!(await matchesAnyFile(JSON.stringify(glob)))) findings.push(await reportUnmatchedGlob(glob, file, line));
    }
    if (globs && !hasTextCondition(trigger) && (await matchesMostFiles(globs))) {
      const message = `${globs.map(({ text }) => text).join(', ')} matches nearly every file in this project`;
      findings.push(
        createDiagnostic('matches-most-files', {
          file,
          line,
          message,
          fix: 'narrow it, or add keywords to the trigger',
        }),
      );
    }
    return findings;
  };
}
