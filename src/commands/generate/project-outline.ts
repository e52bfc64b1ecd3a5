import { dirname, extname } from 'pathe';
import type { Workspace } from '../../engine/workspace.ts';

/** Each directory, with the number of its files by extension, such as `"src/api/": "12 .ts, 1 .json"`. */
export type ProjectOutline = Record<string, string>;

const MAX_DIRECTORIES = 150;
const MAX_EXTENSIONS = 6;

/** Outlines the directories that git does not ignore. Files below the listed ones count toward their nearest ancestor. */
export async function readProjectOutline({ walkDirectories, project, launch }: Workspace): Promise<ProjectOutline> {
  const hostDirectory = `${dirname(launch.projectRuleDirectory)}/`;
  const extensionsByDirectory = new Map<string, string[]>();
  // A partial outline is sufficient, so the walk's limit is not reported.
  for await (const level of walkDirectories(project.root, { onLimit() {} })) {
    for (const { prefix, entries } of level) {
      if (prefix.startsWith(hostDirectory)) continue;
      let directory = prefix || './';
      while (extensionsByDirectory.size >= MAX_DIRECTORIES && !extensionsByDirectory.has(directory)) {
        directory = `${dirname(directory)}/`;
      }
      const extensions = extensionsByDirectory.getOrInsert(directory, []);
      for (const { name, kind } of entries) {
        if (kind === 'file' && extname(name)) extensions.push(extname(name));
      }
    }
  }
  const directories = [...extensionsByDirectory].filter(([, extensions]) => extensions.length > 0);
  directories.sort(([a], [b]) => a.localeCompare(b, 'en'));
  return Object.fromEntries(directories.map(([directory, extensions]) => [directory, formatExtensions(extensions)]));
}

function formatExtensions(extensions: string[]): string {
  return [...Map.groupBy(extensions, (extension) => extension)]
    .sort(([, a], [, b]) => b.length - a.length)
    .slice(0, MAX_EXTENSIONS)
    .map(([extension, occurrences]) => `${occurrences.length} ${extension}`)
    .join(', ');
}
