import type { FileAccess } from './file-access.ts';

/** The files that a patch in `apply_patch` format changes, each with its added lines. */
export function parsePatch(patch: string): FileAccess[] {
  const files: FileAccess[] = [];
  for (const line of patch.split(/\r?\n/)) {
    const path = /^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)/.exec(line)?.[1]?.trim();
    const currentFile = files.at(-1);
    if (path) files.push({ path, isWrite: true, content: '' });
    else if (currentFile && line[0] === '+') currentFile.content += `${line.slice(1)}\n`;
  }
  return files;
}
