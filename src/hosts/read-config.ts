import { logError } from '../platform/debug-log.ts';
import { type FileSystem, getCacheStamp, readOptionalFile } from '../platform/file-system.ts';
import { toRecord } from '../util/values.ts';

/** The cached result of `parse` on a host's configuration file. A missing or invalid file reads as empty. */
export async function readConfig(
  fileSystem: FileSystem,
  path: string,
  parse: (text: string) => Promise<unknown>,
): Promise<Record<string, unknown>> {
  try {
    const stats = await fileSystem.stat(path);
    if (!stats) return {};
    const build = async (): Promise<unknown> => parse((await readOptionalFile(fileSystem, path)) ?? '');
    return toRecord(await fileSystem.cached(`config ${path}`, getCacheStamp(stats), build));
  } catch (error) {
    logError(`read ${path}`, error);
    return {};
  }
}

/** Keeps only `key` of a JSON file with comments, so that no credential in the file reaches the cache. */
export async function readJsonSetting(fileSystem: FileSystem, path: string, key: string): Promise<unknown> {
  const config = await readConfig(fileSystem, path, async (text) => {
    const { default: stripComments } = await import('strip-json-comments');
    return { value: toRecord(JSON.parse(stripComments(text.trim())))[key] };
  });
  return config.value;
}
