import type { ContextFile } from '../matching/files.ts';
import type { MatchContext } from '../matching/match-context.ts';
import { logError } from '../platform/debug-log.ts';
import { normalizeLineEndings } from '../text/line-endings.ts';
import type { Workspace } from './workspace.ts';

/** The maximum size of one text, in bytes on disk or characters being written. */
const MAX_CONTENT_SIZE = 500_000;
/** The maximum number of files that are read for one event. */
const MAX_READ_COUNT = 20;

/** Provides the texts that `content` searches, for one event. A binary, large or denied file has none. */
export function createContentReader(workspace: Workspace): MatchContext['getContent'] {
  const storedTexts = new Map<string, Promise<string | undefined>>();
  return async ({ content, absolutePath }: ContextFile, source) => {
    if (source === 'written') return toSearchableText(content);
    if (!absolutePath || (storedTexts.size >= MAX_READ_COUNT && !storedTexts.has(absolutePath))) return undefined;
    return storedTexts.getOrInsertComputed(absolutePath, () => readContent(workspace, absolutePath));
  };
}

async function readContent(workspace: Workspace, path: string): Promise<string | undefined> {
  const { fileSystem, host, project } = workspace;
  // On Windows, a stat of a UNC path authenticates to its server.
  if (path.startsWith('//') && !path.startsWith(`${project.root}/`)) return undefined;
  try {
    const stats = await fileSystem.stat(path);
    if (!stats?.isFile || stats.size > MAX_CONTENT_SIZE || (await host.isReadDenied?.(workspace, path)))
      return undefined;
    return toSearchableText(await fileSystem.read(path));
  } catch (error) {
    logError('read a file for `content`', error);
    return undefined;
  }
}

function toSearchableText(text: string | undefined): string | undefined {
  return text && text.length <= MAX_CONTENT_SIZE && !text.includes('\0') ? normalizeLineEndings(text) : undefined;
}
