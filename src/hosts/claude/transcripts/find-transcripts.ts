import { spawnSync } from 'node:child_process';
import { join, normalize } from 'pathe';
import { memoize, removeDuplicates } from '../../../util/values.ts';
import { findRepository, mapToCheckout } from '../../../workspace/repository.ts';
import type { ClaudeWorkspace } from '../launch.ts';

export interface TranscriptSearchResult {
  /** A glob of the directories that were searched. */
  searchGlob: string;
  /** Newest first. */
  files: { path: string; size: number }[];
  /** `nested` means inside the project directory, but in a separate repository. */
  classifyDirectory(cwd: string): Promise<'project' | 'nested' | 'outside'>;
}

/** Claude Code truncates a longer slug to this length and appends a hash. */
const MAX_SLUG_LENGTH = 200;

/** Finds the transcripts that may belong to the project, its subdirectories or its worktrees, except those of subagents. */
export async function findTranscripts({
  fileSystem,
  launch,
  project,
}: ClaudeWorkspace): Promise<TranscriptSearchResult> {
  const { root, repository } = project;
  if (!launch.configDirectory) throw new Error('cannot find transcripts: neither HOME nor CLAUDE_CONFIG_DIR is set');
  const checkouts = repository ? removeDuplicates([repository.root, ...listWorktrees(repository.root)]) : [];
  const roots = repository ? checkouts.map((checkout) => mapToCheckout(checkout, repository, root)) : [root];
  const slugs = roots.map(toProjectSlug);
  const projectsDirectory = join(launch.configDirectory, 'projects');

  const files = [];
  for (const directory of await fileSystem.list(projectsDirectory)) {
    if (!slugs.some((slug) => directory.name.startsWith(slug))) continue;
    for (const { name } of await fileSystem.list(join(projectsDirectory, directory.name))) {
      const path = join(projectsDirectory, directory.name, name);
      const stat = name.endsWith('.jsonl') ? await fileSystem.stat(path) : undefined;
      if (stat?.isFile) files.push({ path, ...stat });
    }
  }
  return {
    searchGlob: join(projectsDirectory, `${toProjectSlug(root)}*`),
    files: files.sort((a, b) => b.modifiedMs - a.modifiedMs),
    classifyDirectory: memoize(async (cwd: string) => {
      const directory = `${normalize(cwd)}/`.normalize('NFC');
      if (!roots.some((projectRoot) => directory.startsWith(join(projectRoot, '/').normalize('NFC')))) return 'outside';
      const checkout = await findRepository(fileSystem, normalize(cwd));
      return !checkout || checkouts.includes(checkout.root) ? 'project' : 'nested';
    }),
  };
}

function toProjectSlug(path: string): string {
  return path
    .normalize('NFC')
    .replace(/[^a-zA-Z0-9]/g, '-')
    .slice(0, MAX_SLUG_LENGTH);
}

function listWorktrees(repositoryRoot: string): string[] {
  const { stdout } = spawnSync('git', ['worktree', 'list', '--porcelain'], { cwd: repositoryRoot, encoding: 'utf8' });
  return (stdout?.match(/(?<=^worktree ).+/gm) ?? []).map(normalize);
}
