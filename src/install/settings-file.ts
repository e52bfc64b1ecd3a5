import { type Node, type ParseError, parse, parseTree, printParseErrorCode } from 'jsonc-parser';
import { readFileText } from './changes.ts';
import type { Settings } from './handlers.ts';
import type { Matchers } from './matcher-groups.ts';

interface SettingsFormat {
  matchers: Matchers;
  allowsComments?: boolean;
}

export interface SettingsFile {
  exists: boolean;
  bom: string;
  text: string;
  settings: Settings;
}

/** Throws, with the line and column, if the file cannot be edited safely. An absent or blank file reads as `{}`. */
export function readSettingsFile(path: string, format: SettingsFormat): SettingsFile {
  const content = readFileText(path);
  const bom = content?.startsWith('\ufeff') ? '\ufeff' : '';
  const text = content?.trim() ? content.slice(bom.length) : '{}\n';
  const [offset, message] = findSettingsError(text, format) ?? [];
  if (message) {
    const lines = text.slice(0, offset).split('\n');
    throw new Error(`${path}:${lines.length}:${(lines.at(-1)?.length ?? 0) + 1}: ${message}`);
  }
  return { exists: content !== undefined, bom, text, settings: structuredClone(parse(text)) };
}

function findSettingsError(
  text: string,
  { matchers, allowsComments }: SettingsFormat,
): [offset: number, message: string] | undefined {
  if (text.includes('\ufffd')) return [text.indexOf('\ufffd'), 'the file is not UTF-8'];
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { disallowComments: !allowsComments });
  if (errors[0]) return [errors[0].offset, `not valid JSON (${describeParseError(errors[0], text)})`];
  if (root?.type !== 'object') return [0, 'the settings are not a JSON object'];

  const [hooks, duplicate] = root.children?.filter((property) => getPropertyKey(property) === 'hooks') ?? [];
  if (duplicate) return [duplicate.offset, '"hooks" appears twice'];
  if (hooks && hooks.children?.[1]?.type !== 'object') return [hooks.offset, '"hooks" is not an object'];
  const eventNames = new Set<string>();
  for (const event of hooks?.children?.[1]?.children ?? []) {
    const name = getPropertyKey(event);
    if (eventNames.has(name)) return [event.offset, `"${name}" appears twice`];
    if (name in matchers && event.children?.[1]?.type !== 'array') return [event.offset, `"${name}" is not a list`];
    eventNames.add(name);
  }
  return undefined;
}

function getPropertyKey(property: Node): string {
  return String(property.children?.[0]?.value);
}

function describeParseError({ error, offset, length }: ParseError, text: string): string {
  if (/[\u3000\u00a0]/.test(text.slice(offset, offset + length))) return 'a full-width or no-break space';
  const isAfterComma = text.slice(0, offset).trimEnd().endsWith(',');
  if (isAfterComma && /[\]}]/.test(text.charAt(offset))) return 'a trailing comma';
  return printParseErrorCode(error)
    .replace(/\B[A-Z]/g, ' $&')
    .toLowerCase();
}
