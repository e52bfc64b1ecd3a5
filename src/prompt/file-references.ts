import { toSourceSpan } from '../text/normalize.ts';
import type { Span } from '../text/span.ts';
import { removeDuplicates } from '../util/values.ts';
import type { Prompt } from './prompt.ts';
import { getRegionKind } from './region-map.ts';
import type { Region } from './regions.ts';

/** A path as the user wrote it. Offsets are into the original prompt. */
interface TypedPath extends Span {
  path: string;
}

export interface FileReferences {
  /** Paths in the user's own prose. */
  typed: TypedPath[];
  /** Files that the editor reports as open or selected. */
  editor: string[];
}

const MAX_PATH_LENGTH = 1024;
/** Conventional file names that contain neither a dot nor a slash. */
const EXTENSIONLESS_FILE =
  /\b(?:(?:Make|Docker|Container|Gem|Rake|Proc|Pod|Brew|Just|Jenkins|Vagrant|Caddy|Pip|Fast|Tilt)file|LICENSE|CODEOWNERS)\b/g;
const EDITOR_FILE =
  /^<ide_\w+>\s*The user (?:opened the file (.+?) in the IDE|selected the lines? \d+(?: to \d+)? from (.+?):(?:\s|<|$))/;

export function findFileReferences(prompt: Prompt): FileReferences {
  const regionMap = prompt.getRegionMap();
  const pathRegions = regionMap.regions.filter(({ kind }) => kind === 'path');
  for (const match of regionMap.maskedText.matchAll(EXTENSIONLESS_FILE)) {
    const start = match.index;
    if (!getRegionKind(regionMap, start)) pathRegions.push({ start, end: start + match[0].length, kind: 'path' });
  }
  pathRegions.sort((a, b) => a.start - b.start);
  const typedPaths = new Map<string, TypedPath>();
  for (const region of pathRegions) {
    const typedPath = parseTypedPath(prompt, region);
    if (typedPath && !typedPaths.has(typedPath.path)) typedPaths.set(typedPath.path, typedPath);
  }
  const editorPaths = regionMap.regions
    .filter(({ kind }) => kind === 'tag')
    .map((tag) => parseEditorPath(prompt, tag))
    .filter((path) => path !== undefined);
  return { typed: [...typedPaths.values()], editor: removeDuplicates(editorPaths) };
}

function parseTypedPath({ normalized, text }: Prompt, region: Region): TypedPath | undefined {
  const pathStart = normalized.cased[region.start] === '@' ? region.start + 1 : region.start;
  if (region.end - pathStart > MAX_PATH_LENGTH) return undefined;
  // A location suffix is not part of the path: a.ts:41, a.ts#L1, t.py::test_a.
  const suffixOffset = normalized.cased.slice(pathStart, region.end).search(/:L?\d|#|::/);
  const pathEnd = suffixOffset < 0 ? region.end : pathStart + suffixOffset;
  const { start, end } = toSourceSpan(normalized, pathStart, pathEnd);
  const sourcePath = text.slice(start, end);
  // A file name may contain full-width characters, but full-width separators are an input method error.
  const path = /[./\\]/.test(sourcePath) ? sourcePath : normalized.cased.slice(pathStart, pathEnd);
  const isSlashCommand = /^\/[^/.]*$/.test(path);
  if (path === '' || path.length > MAX_PATH_LENGTH || isSlashCommand) return undefined;
  return { path, start, end };
}

function parseEditorPath({ normalized, text }: Prompt, tag: Region): string | undefined {
  const { start, end } = toSourceSpan(normalized, tag.start, tag.end);
  const match = EDITOR_FILE.exec(text.slice(start, Math.min(end, start + MAX_PATH_LENGTH + 80)));
  return match?.[1] ?? match?.[2];
}
