import { findNodeAtLocation, type JSONPath, type Node, parseTree } from 'jsonc-parser';

// jsonc-parser finds the offsets. Its `modify` reformats the neighboring lines, which would change the user's text.

function getNodeAtPath(text: string, path: JSONPath): Node {
  const root = parseTree(text);
  const node = root && findNodeAtLocation(root, path);
  if (!node) throw new Error(`the JSON has no value at ${path.join('.')}`);
  return node;
}

const getEndOffset = (node: Node): number => node.offset + node.length;

/** Prettier's default. */
const PRINT_WIDTH = 80;

/** Like `JSON.stringify`, but keeps an array of strings on one line if it fits after `startColumn`, as Prettier does. */
export function formatJson(value: unknown, indent = '  ', startColumn = 0): string {
  return JSON.stringify(value, null, indent).replace(/^.*\[\n(?:\s*".*\n)+\s*\],?/gm, (lines) => {
    const line = lines.replace(/,\n\s*/g, ', ').replace(/\n\s*/g, '');
    return startColumn + line.length <= PRINT_WIDTH ? line : lines;
  });
}

/** Adds a last item to the array at `path`, or a last `key` to the object there, in the file's own layout. */
export function appendJsonValue(text: string, path: JSONPath, value: unknown, key?: string): string {
  const container = getNodeAtPath(text, path);
  const last = container.children?.at(-1);
  const isOneLine = !text.trim().includes('\n') && text.trim() !== '{}';
  const indent = isOneLine ? '' : (/^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ');
  const formatLineBreak = (depth: number): string =>
    isOneLine ? '' : (text.includes('\r\n') ? '\r\n' : '\n') + indent.repeat(depth);

  const label = key === undefined ? '' : `${JSON.stringify(key)}:${isOneLine ? '' : ' '}`;
  const json = formatJson(value, indent, indent.length * (path.length + 1));
  const item = `\n${label}${json}`.replaceAll('\n', formatLineBreak(path.length + 1));
  if (last) return `${text.slice(0, getEndOffset(last))},${item}${text.slice(getEndOffset(last))}`;
  return (
    text.slice(0, container.offset + 1) + item + formatLineBreak(path.length) + text.slice(getEndOffset(container) - 1)
  );
}

/** Removes the item or key at `path`. Reverts `appendJsonValue`. */
export function removeJsonValue(text: string, path: JSONPath): string {
  const value = getNodeAtPath(text, path);
  const node = value.parent?.type === 'property' ? value.parent : value;
  const container = node.parent ?? node;
  const siblings = container.children ?? [];
  const [before, after] = [siblings[siblings.indexOf(node) - 1], siblings[siblings.indexOf(node) + 1]];
  if (before) return text.slice(0, getEndOffset(before)) + text.slice(getEndOffset(node));
  if (after) return text.slice(0, node.offset) + text.slice(after.offset);
  return text.slice(0, container.offset + 1) + text.slice(getEndOffset(container) - 1);
}
