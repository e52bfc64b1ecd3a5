import { closeSync, openSync, readSync } from 'node:fs';

/** Parsing a prompt takes over ten times its size in memory, and a line this long exceeds any context window. */
const MAX_LINE_BYTES = 6 * 1024 * 1024;
const CHUNK_BYTES = 256 * 1024;
const NEWLINE = 0x0a;

/**
 * Returns a generator function that yields a file's lines, or undefined for a line over `MAX_LINE_BYTES`, which
 * `readline` would buffer in full. All lines share one buffer, so each is valid only until the next is yielded.
 */
export function createLineReader(onRead: (byteCount: number) => void): (path: string) => Generator<Buffer | undefined> {
  const buffer = Buffer.allocUnsafeSlow(MAX_LINE_BYTES + CHUNK_BYTES);
  return function* (path) {
    const fileDescriptor = openSync(path, 'r');
    let pendingBytes = 0;
    let isOversized = false;
    try {
      while (true) {
        const bytesRead = readSync(fileDescriptor, buffer, pendingBytes, CHUNK_BYTES, null);
        if (bytesRead === 0) break;
        onRead(bytesRead);
        const bytes = buffer.subarray(0, pendingBytes + bytesRead);
        let start = 0;
        for (let end = bytes.indexOf(NEWLINE, pendingBytes); end >= 0; end = bytes.indexOf(NEWLINE, start)) {
          yield isOversized ? undefined : bytes.subarray(start, end);
          start = end + 1;
          isOversized = false;
        }
        if (bytes.length - start > MAX_LINE_BYTES) isOversized = true;
        pendingBytes = isOversized ? 0 : bytes.length - start;
        if (start > 0) bytes.copyWithin(0, start);
      }
      if (isOversized || pendingBytes > 0) yield isOversized ? undefined : buffer.subarray(0, pendingBytes);
    } finally {
      closeSync(fileDescriptor);
    }
  };
}
