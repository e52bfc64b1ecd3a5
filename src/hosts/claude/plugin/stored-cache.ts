import { recoverWith } from '../../../platform/debug-log.ts';
import { toOptionalString } from '../../../util/values.ts';
import type { Host } from './api.ts';

// Compiled rules and skill metadata are kept in `$.store`, so that a start of Claude Code parses no YAML.

/** Identifies the bundle, so that no other build reads its entries. */
declare const BUILD_ID: string;

/** The store is one JSON file of at most 4 MiB. */
const MAX_ENTRY_LENGTH = 1_500_000;
const MAX_ENTRY_COUNT = 40;

/** The value stored under `name` for the same `stamp`, or else the result of `compute`, which is then stored. */
export async function getOrComputeStored<T>(
  $: Host,
  name: string,
  stamp: string,
  compute: () => Promise<T>,
): Promise<T> {
  const key = `${BUILD_ID} ${name}`;
  const storedValue = await readEntry($, key, stamp).catch(recoverWith(undefined, 'read the plugin store'));
  if (storedValue !== undefined) return storedValue as T;
  const value = await compute();
  // A failure only costs time, so the event does not wait for the write.
  writeEntry($, key, JSON.stringify({ stamp, value })).catch(recoverWith(undefined, 'write the plugin store'));
  return value;
}

/** An entry is a JSON string, which the host transfers faster than an object. */
async function readEntry($: Host, key: string, stamp: string): Promise<unknown> {
  const entry = JSON.parse(toOptionalString(await $.store.get(key)) ?? '{}');
  return entry.stamp === stamp ? entry.value : undefined;
}

/** Evicts the oldest entries past `MAX_ENTRY_COUNT`, and all others if the store is full. */
async function writeEntry($: Host, key: string, json: string): Promise<void> {
  if (json.length > MAX_ENTRY_LENGTH) return;
  const otherKeys = (await $.store.keys()).filter((other) => other !== key);
  for (const evictedKey of otherKeys.slice(0, -MAX_ENTRY_COUNT)) await $.store.delete(evictedKey);
  try {
    await $.store.set(key, json);
  } catch {
    for (const evictedKey of otherKeys) await $.store.delete(evictedKey);
    await $.store.set(key, json);
  }
}
