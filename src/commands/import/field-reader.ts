import { compileRules } from '../../rules/compile.ts';
import { escapeControls, getErrorMessage, truncateText } from '../../util/strings.ts';
import { isRecord, removeDuplicates, toList, toRecord } from '../../util/values.ts';

/** Reads one object of the imported file and tracks which keys were read, so that no key is dropped unreported. */
export interface FieldReader {
  get(key: string): unknown;
  /** Returns the reader of the object under `key`. */
  getChild(key: string): FieldReader;
  /** Reads every key except comments, which start with `_`. */
  getEntries(): [string, unknown][];
  addNote(key: string, message: string): void;
  /** Adds a note for each unread key of this reader and its children. Returns those keys that have a non-empty value. */
  reportUnreadKeys(): string[];
}

export type NoteHandler = (key: string, message: string) => void;

export function createFieldReader(value: unknown, onNote: NoteHandler, keyPrefix = ''): FieldReader {
  const values = new Map(Object.entries(toRecord(value)));
  const unreadKeys = new Set(values.keys());
  const children = new Map<string, FieldReader>();
  const addNote: NoteHandler = (key, message) => onNote(keyPrefix + key, message);
  function get(key: string): unknown {
    unreadKeys.delete(key);
    // A JSON null is treated as an absent key.
    return values.get(key) ?? undefined;
  }
  return {
    get,
    addNote,
    getChild: (key) =>
      children.getOrInsertComputed(key, () =>
        createFieldReader(isRecord(values.get(key)) ? get(key) : {}, onNote, `${keyPrefix}${key}.`),
      ),
    getEntries: () => [...values.keys()].filter((key) => !key.startsWith('_')).map((key) => [key, get(key)]),
    reportUnreadKeys() {
      for (const key of unreadKeys) addNote(key, key.startsWith('_') ? 'omitted: a comment' : 'omitted: not supported');
      const nonEmptyKeys = [...unreadKeys].filter((key) => toList(values.get(key)).some(Boolean));
      return [...nonEmptyKeys, ...children.values().flatMap((child) => child.reportUnreadKeys())];
    },
  };
}

export function readNumber(reader: FieldReader, key: string, defaultValue: number): number {
  const value = reader.get(key) ?? defaultValue;
  if (Number.isFinite(value)) return value as number;
  reader.addNote(key, `expected a number; using ${defaultValue}`);
  return defaultValue;
}

/** Converts each item under `key`. An item on which `convertItem` throws is reported, and `isComplete` is false. */
export function readList(
  reader: FieldReader,
  key: string,
  convertItem: (text: string) => string | string[],
): { items: string[]; isComplete: boolean } {
  let isComplete = true;
  const items = toList(reader.get(key)).flatMap((item) => {
    try {
      if (typeof item !== 'string' && typeof item !== 'number') throw new Error('expected a string');
      return convertItem(String(item));
    } catch (error) {
      reader.addNote(
        key,
        `omitted ${truncateText(JSON.stringify(item), 80)}: ${truncateText(getErrorMessage(error), 200)}`,
      );
      isComplete = false;
      return [];
    }
  });
  return { items: removeDuplicates(items), isComplete };
}

/** Replaces each terminal control character, and each character that is invalid in YAML, with a space. */
export function sanitizeText(text: string): string {
  return escapeControls(text).replace(/[\ufeff\ufffd-\uffff\p{Cs}]/gu, ' ');
}

/** Returns `text`. Throws if it has an invalid character, or if `rule`, which contains it, does not compile. */
export function validateRuleText(text: string, rule: object): string {
  if (sanitizeText(text) !== text) throw new Error('contains a control character or invalid Unicode');
  const [issue] = compileRules({ skills: { name: 'imported', ...rule } }).issues;
  if (issue) throw new Error(issue.message.replace(/^invalid in `\w+`: /, ''));
  return text;
}
