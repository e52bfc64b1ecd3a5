import type { Searcher } from '../regex/searcher.ts';
import type { Glob } from '../regex/types.ts';
import type { Span } from '../text/span.ts';
import type { ProjectPath } from '../workspace/path-resolver.ts';

export interface ContextFile extends ProjectPath {
  /** Where the user typed it. Undefined for a file that is open in the editor or that the model accesses. */
  span?: Span;
  /** Only an absolute or `~/` glob can include it. */
  needsAnchor?: boolean;
  isWrite?: boolean;
  /** The text being written to it. */
  content?: string;
}

interface FileMatch {
  glob: Glob;
  file: ContextFile;
}

/** The first of `files` that one of `globs` includes, that none excludes, and that passes `accept`. */
export async function findMatchingFile(
  searcher: Searcher,
  globs: Glob[],
  files: ContextFile[],
  accept?: (file: ContextFile) => Promise<boolean>,
): Promise<FileMatch | undefined> {
  if (files.length === 0) return undefined;
  const inclusions = globs.filter((glob) => !glob.isNegated);
  const exclusions = globs.filter((glob) => glob.isNegated);
  for (const file of files) {
    // Nearly every file fails here, with nothing compiled or awaited.
    if (!inclusions.some((glob) => containsLiteral(file, glob))) continue;
    const glob = await findMatchingGlob(searcher, inclusions, file);
    if (!glob || (await findMatchingGlob(searcher, exclusions, file))) continue;
    if (!accept || (await accept(file))) return { glob, file };
  }
  return undefined;
}

function containsLiteral({ path, absolutePath = '' }: ContextFile, { literal, anchor }: Glob): boolean {
  return path.includes(literal) || (anchor !== undefined && absolutePath.includes(literal));
}

async function findMatchingGlob({ search }: Searcher, globs: Glob[], file: ContextFile): Promise<Glob | undefined> {
  const { path, isOutside } = file;
  for (const glob of globs) {
    const anchoredPath = getAnchoredPath(file, glob);
    if (anchoredPath && (await search(glob, anchoredPath))) return glob;
    if (glob.anchorOnly || (isOutside && !glob.matchesBaseName) || (file.needsAnchor && !glob.isNegated)) continue;
    if (await search(glob, glob.matchesBaseName ? path.slice(path.lastIndexOf('/') + 1) : path)) return glob;
  }
  return undefined;
}

/** The form of the file's path that an absolute or `~/` glob is matched against. */
function getAnchoredPath(
  { path, isOutside, absolutePath = '', homePath }: ContextFile,
  glob: Glob,
): string | undefined {
  if (glob.anchor !== 'absolute') return glob.anchor && homePath;
  if (!isOutside && !glob.anchorOnly) {
    // A leading slash also means the project root. In a project at /app, `/app/**` must not match every file.
    const root = absolutePath.slice(0, -path.length);
    if (root.split('/').length <= 3 || !glob.text.includes(root)) return undefined;
  }
  return absolutePath.replace(/^\//, '');
}
