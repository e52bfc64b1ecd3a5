import { closeSync, constants, fstatSync, openSync, readSync } from 'node:fs';
import { logError } from '../debug-log.ts';

export interface FileTail {
  bytes: Buffer;
  /** The offset of `bytes` in the file. */
  start: number;
}

/** Reads from `minStart` to the end of a file, but at most the last `maxBytes`. Undefined if it cannot be read. */
export function readFileTail(path: string, maxBytes: number, minStart = 0): FileTail | undefined {
  try {
    // Opening a pipe would block without O_NONBLOCK.
    const descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    using _ = { [Symbol.dispose]: () => closeSync(descriptor) };
    const { size } = fstatSync(descriptor);
    // A file that is shorter than `minStart` has been rewritten.
    const start = Math.max(size - maxBytes, minStart > size ? 0 : minStart, 0);
    const buffer = Buffer.allocUnsafe(size - start);
    return { bytes: buffer.subarray(0, readSync(descriptor, buffer, 0, buffer.length, start)), start };
  } catch (error) {
    logError(`read ${path}`, error);
    return undefined;
  }
}

/** The JSON values of the lines that contain `marker`, last first. A partly written line is skipped. */
export function* findJsonLines(bytes: Buffer, marker: string): Generator<{ value: unknown; offset: number }> {
  let index = bytes.lastIndexOf(marker);
  while (index >= 0) {
    const offset = bytes.lastIndexOf(0x0a, index) + 1;
    const end = bytes.indexOf(0x0a, index);
    const value = parseLine(bytes.toString('utf8', offset, end < 0 ? bytes.length : end));
    if (value !== undefined) yield { value, offset };
    index = offset > 0 ? bytes.lastIndexOf(marker, offset - 1) : -1;
  }
}

function parseLine(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch (error) {
    logError('parse a transcript line', error);
    return undefined;
  }
}
