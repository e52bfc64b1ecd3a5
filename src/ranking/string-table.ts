/**
 * A map serialized as one sorted string, `|key:value|key:value|`, and read by binary search. It needs no parsing, which
 * for a JSON object of this size would take longer than the ranking. Keys and values must not contain `|` or `:`.
 */
export type StringTable = string;

export function createStringTable(entries: [key: string, value: string][]): StringTable {
  const rows = entries.map(([key, value]) => `${key}:${value}|`);
  return `|${rows.sort().join('')}`;
}

export function getTableValue(table: StringTable, key: string): string | undefined {
  const prefix = `${key}:`;
  let low = 1;
  let high = table.length;
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    const start = table.lastIndexOf('|', middle - 1) + 1;
    const end = table.indexOf('|', start);
    const row = table.slice(start, end);
    if (row.startsWith(prefix)) return row.slice(prefix.length);
    if (row < prefix) low = Math.max(start, end) + 1;
    else high = start;
  }
  return undefined;
}
