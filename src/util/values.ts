export function toList<T>(value: T | T[] | null | undefined): T[] {
  if (value === undefined || value === null) return [];
  return Array.isArray(value) ? value : [value];
}

export function removeDuplicates<T>(values: Iterable<T>): T[] {
  return [...new Set(values)];
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** For untrusted JSON: returns an empty object if `value` is not an object. */
export function toRecord(value: unknown): Record<string, unknown> {
  return isRecord(value) ? value : {};
}

export function toOptionalString(value: unknown): string | undefined {
  return typeof value === 'string' ? value : undefined;
}

export function toStringList(value: unknown): string[] {
  return toList(value).filter((item) => typeof item === 'string');
}

/** Runs `compute` once for each key. */
export function memoize<K, V>(compute: (key: K) => V): (key: K) => V {
  const known = new Map<K, V>();
  return (key) => {
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key) as V;
  };
}

/** Runs `compute` on first use only. */
export function createLazyGetter<V>(compute: () => V): () => V {
  let known: { value: V } | undefined;
  return () => {
    known ??= { value: compute() };
    return known.value;
  };
}

/** Joins the `text` of each content block of a model's message. */
export function joinBlockTexts(content: unknown): string {
  return toStringList(toList(content).map((block) => toRecord(block).text)).join('\n');
}
