import { basename, dirname, normalize } from 'pathe';
import { logError } from '../platform/debug-log.ts';
import { type FileSystem, getCacheStamp } from '../platform/file-system.ts';
import { getErrorMessage } from '../util/strings.ts';
import type { SkillCatalog } from './catalog.ts';
import type { Skill } from './skill.ts';

/** `reason` completes "The skill is not preloaded because …". */
export type PreloadResult =
  { type: 'ready'; body: string; directory: string } | { type: 'unsupported'; reason: string };

interface PreloadContext {
  fileSystem: FileSystem;
  catalog: SkillCatalog;
  /** The maximum length of the body, in characters. */
  maxLength: number;
  /** Why the host would load the skill differently from its plain text, if it would. */
  findUnsupportedFeature(frontmatter: Record<string, unknown>, body: string): string | undefined;
  isReadDenied(path: string): Promise<boolean>;
}

/** Reads the instructions of `skill`, unless inserting them as text would lose something or disclose another file. */
export async function readPreload(context: PreloadContext, { path }: Skill): Promise<PreloadResult> {
  const { fileSystem } = context;
  if (!path?.endsWith('.md')) return createUnsupported('it has no SKILL.md on disk');
  try {
    const [realPath, realDirectory, stats, isDenied] = await Promise.all([
      fileSystem.getRealPath(path).then(normalize),
      fileSystem.getRealPath(dirname(path)).then(normalize),
      fileSystem.stat(path),
      context.isReadDenied(path),
    ]);
    if (!realPath.startsWith(`${realDirectory}/`))
      return createUnsupported(`its ${basename(path)} links outside the skill`);
    if (isDenied) return createUnsupported('a permission rule restricts it');
    if (!stats) return createUnsupported('it has no SKILL.md on disk');
    const stamp = `${realPath} ${getCacheStamp(stats)}`;
    return await fileSystem.cached(`preload ${context.maxLength} ${path}`, stamp, () =>
      readBody(context, path, realDirectory),
    );
  } catch (error) {
    logError(`preload ${path}`, error);
    return createUnsupported(`it cannot be read: ${getErrorMessage(error)}`);
  }
}

async function readBody(context: PreloadContext, path: string, directory: string): Promise<PreloadResult> {
  const source = await context.catalog.readSource(path);
  const body = source.body.trim();
  const feature = context.findUnsupportedFeature(source.frontmatter, body);
  if (feature) return createUnsupported(`it uses ${feature}`);
  if (!body) return createUnsupported('its body is empty');
  if (body.length > context.maxLength) {
    return createUnsupported(`its body is ${body.length} characters; the maximum is ${context.maxLength}`);
  }
  return { type: 'ready', body, directory };
}

function createUnsupported(reason: string): PreloadResult {
  return { type: 'unsupported', reason };
}
