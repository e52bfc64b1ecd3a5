import { type Document, isAlias, isMap, isScalar, isSeq, type Node, type Scalar } from 'yaml';
import { MAX_FILE_BYTES } from '../platform/file-system.ts';
import { convertListScalar } from './multiline-scalar.ts';
import type { KeyPath, ValidationIssue } from './rule.ts';
import { LIST_KEYS, lintPlainScalar, REGEX_KEYS } from './yaml-lint.ts';

/** Keys whose values are numbers or flags. Anywhere else `1.10`, `0x1F` and `true` are the text that was typed. */
const NON_STRING_KEYS = new Set([
  'maxSkills',
  'priority',
  'notify',
  'auto',
  'enabled',
  'external',
  'enforce',
  'preload',
]);

export class AliasLimitError extends Error {}

/** Far deeper than the schema allows, and far from a stack overflow. */
const MAX_DEPTH = 100;

/** Converts `document` to plain data, with a diagnostic for each probable YAML mistake. */
export function toData(document: Document): { data: unknown; issues: ValidationIssue[] } {
  const issues: ValidationIssue[] = [];
  const anchors = new Map<string, { value: unknown; size: number }>();
  let size = 0;

  function convertNode(node: unknown, path: KeyPath): unknown {
    if (path.length > MAX_DEPTH) return null;
    if (isAlias(node)) {
      const anchor = anchors.get(node.source);
      if (!anchor) issues.push({ path, message: 'YAML reads a leading * as an alias', fix: 'put the value in quotes' });
      size += anchor?.size ?? 0;
      if (size > MAX_FILE_BYTES) throw new AliasLimitError(`its aliases expand to more than ${MAX_FILE_BYTES} bytes`);
      return anchor?.value;
    }
    const { anchor, tag } = (node ?? {}) as Partial<Node>;
    if (tag?.startsWith('!'))
      issues.push({ path, message: 'YAML reads a leading ! as a tag', fix: 'put the value in quotes' });
    const start = size++;
    const value = convertContent(node, path);
    if (anchor) anchors.set(anchor, { value, size: size - start });
    return value;
  }

  function convertContent(node: unknown, path: KeyPath): unknown {
    if (isScalar(node)) return convertScalar(node, path);
    if (isSeq(node)) return node.items.map((item, index) => convertNode(item, [...path, index]));
    if (!isMap(node)) return null;
    const entries = new Map<string, unknown>();
    const merged: object[] = [];
    for (const pair of node.items) {
      const key = isScalar(pair.key) ? String(pair.key.source) : '?';
      const keyPath = [...path, key];
      if (entries.has(key))
        issues.push({ path: keyPath, atKey: true, message: `\`${key}\` appears twice`, fix: 'keep one' });
      if (key === '<<') merged.push(...([convertNode(pair.value, keyPath)].flat() as object[]));
      else entries.set(key, convertNode(pair.value, keyPath));
    }
    return Object.fromEntries([...merged.reverse().flatMap((mapping) => Object.entries(mapping ?? {})), ...entries]);
  }

  function convertScalar(scalar: Scalar, path: KeyPath): unknown {
    const { value, source = '', type, comment } = scalar;
    size += source.length;
    const key = String(path.findLast((part) => typeof part === 'string'));
    const inList = typeof path.at(-1) === 'number';
    if (type === 'PLAIN' && (LIST_KEYS.includes(key) || REGEX_KEYS.includes(key)) && /^[\d\\[(]/.test(comment ?? '')) {
      issues.push({ path, message: 'YAML reads # after a space as a comment', fix: 'put the value in single quotes' });
    }
    if (NON_STRING_KEYS.has(key) || (value === null && (source === '' || (!inList && !LIST_KEYS.includes(key)))))
      return value;
    if (source.includes('\ufffd') && key !== 'description') issues.push({ path, message: 'this text is garbled' });
    const lintIssue = type === 'PLAIN' && lintPlainScalar(key, source);
    if (lintIssue) issues.push({ path, ...lintIssue });
    return LIST_KEYS.includes(key) || REGEX_KEYS.includes(key) ? convertListScalar(scalar, key, path, issues) : source;
  }

  return { data: convertNode(document.contents, []), issues };
}
