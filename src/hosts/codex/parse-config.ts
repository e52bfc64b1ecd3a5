import { parse } from 'smol-toml';

/** Returns only the `skills` table of config.toml, so that no credential in the file reaches the cache. */
export function parseSkillsTable(text: string): unknown {
  return parse(text.trim(), { integersAsBigInt: 'asNeeded' }).skills ?? {};
}
