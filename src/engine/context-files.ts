import type { PromptEvent, ToolEvent } from '../conversation/event.ts';
import { type ConversationState, isQueued } from '../conversation/state.ts';
import type { ContextFile } from '../matching/files.ts';
import { findFileReferences } from '../prompt/file-references.ts';
import type { Prompt } from '../prompt/prompt.ts';
import type { FileAccess } from '../shell/file-access.ts';
import { removeDuplicates } from '../util/values.ts';
import { createPathResolver } from '../workspace/path-resolver.ts';
import type { Workspace } from './workspace.ts';

/** The written files come first, so that `enforce` sees a write even if the call also reads a matching file. */
export function resolveToolFiles(
  { fileSystem, launch, project }: Workspace,
  { cwd }: ToolEvent,
  accesses: FileAccess[],
): Promise<ContextFile[]> {
  // A tool's relative path starts at `cwd`, unlike one that the user types.
  const resolve = createPathResolver(fileSystem, launch, project, cwd, { isExact: true });
  const files = accesses
    .toSorted((a, b) => Number(b.isWrite) - Number(a.isWrite))
    .map(async ({ path, isWrite, content }) => {
      const file = await resolve(path);
      // Hosts keep plans and temporary files outside the project, so only an absolute glob matches there.
      return { ...file, isWrite, content, needsAnchor: file.isOutside };
    });
  return Promise.all(files);
}

/** The paths in the prompt, the files open in the editor, and those that the model accessed in the previous turn. */
export async function resolvePromptFiles(
  { fileSystem, launch, project }: Workspace,
  event: PromptEvent,
  prompt: Prompt,
  state: ConversationState,
): Promise<ContextFile[]> {
  const resolve = createPathResolver(fileSystem, launch, project, event.cwd);
  const { typed, editor } = findFileReferences(prompt);
  const files: ContextFile[] = [];
  for (const { path: typedPath, start, end } of typed) {
    // Object spread here would take a tenth of the time for a long list of files.
    const { path, isOutside, absolutePath, homePath } = await resolve(typedPath);
    files.push({ path, isOutside, absolutePath, homePath, span: { start, end } });
  }
  for (const path of editor) files.push(await resolve(path));
  for (const { path, content } of event.files ?? []) files.push({ ...(await resolve(path)), content });
  if (event.agentId) return files;

  const { accessedFiles, previousAccessedFiles } = state.turn;
  for (const path of removeDuplicates([...accessedFiles, ...(isQueued(state, event) ? previousAccessedFiles : [])])) {
    files.push({ ...(await resolve(`${project.root}/${path}`)), path, isOutside: false });
  }
  return files;
}
