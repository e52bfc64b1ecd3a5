import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { getPrivateDirectory, writePrivateFile } from '../../platform/node/private-directory.ts';

// V8 checks only the length of the source, and does not checksum its cached data. So a cache file holds the source, a
// line feed and two copies of the data: comparing them is faster than loading a hash function.

/** Comparing in blocks through one buffer avoids the page faults of reading the whole file into memory. */
const BLOCK_SIZE = 32_768;

/** Returns V8's cached data if the file is intact and was written for exactly this `source`. */
export function readCodeCache(fileName: string, source: string): Buffer | undefined {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(`${getPrivateDirectory()}/${fileName}`, 'r');
    return readVerifiedData(descriptor, source);
  } catch {
    return undefined;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

function readVerifiedData(descriptor: number, source: string): Buffer | undefined {
  const dataLength = (fstatSync(descriptor).size - source.length - 1) / 2;
  if (!Number.isInteger(dataLength) || dataLength <= 0) return undefined;

  // The buffer holds the stored source first, then the data.
  const buffer = Buffer.allocUnsafeSlow(Math.max(source.length + 1, dataLength));
  readSync(descriptor, buffer, 0, source.length + 1, null);
  // Decoding the stored source instead would fill the young generation, and cause a garbage collection.
  if (!buffer.subarray(0, source.length + 1).equals(encodeSource(source))) return undefined;
  const data = buffer.subarray(0, readSync(descriptor, buffer, 0, dataLength, null));

  const block = Buffer.allocUnsafeSlow(BLOCK_SIZE);
  for (let offset = 0; offset < dataLength; offset += BLOCK_SIZE) {
    const copy = block.subarray(0, readSync(descriptor, block, 0, BLOCK_SIZE, null));
    if (!copy.equals(data.subarray(offset, offset + BLOCK_SIZE))) return undefined;
  }
  return data;
}

export function writeCodeCache(fileName: string, source: string, data: Buffer): void {
  try {
    writePrivateFile(fileName, Buffer.concat([encodeSource(source), data, data]));
  } catch {
    // This only costs time. Conversation state is in the same directory, and a failure to write that is reported.
  }
}

function encodeSource(source: string): Buffer {
  const bytes = Buffer.allocUnsafeSlow(Buffer.byteLength(source) + 1);
  bytes[bytes.write(source)] = 0x0a;
  return bytes;
}
