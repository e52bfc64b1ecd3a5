/** Like `Array.prototype.find`, with a `predicate` that is awaited for one item at a time. */
export async function findAsync<T>(items: T[], predicate: (item: T) => Promise<boolean>): Promise<T | undefined> {
  for (const item of items) if (await predicate(item)) return item;
  return undefined;
}
