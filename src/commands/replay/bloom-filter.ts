import { createHash } from 'node:crypto';

/** A set of strings in constant memory. With a million entries, the false positive rate is 1 in 7 billion. */
interface BloomFilter {
  /** Adds `value`, and returns true if it was absent. */
  addIfAbsent(value: string): boolean;
}

/** 2^24 bytes, so that three bytes of a hash are an index. */
const FILTER_BYTES = 16 * 1024 * 1024;

export function createBloomFilter(): BloomFilter {
  const bits = Buffer.alloc(FILTER_BYTES);
  return {
    addIfAbsent(value) {
      const hash = createHash('sha256').update(value).digest('binary');
      let wasAbsent = false;
      // Each group of four hash bytes selects one bit: three select the byte, and the fourth selects the bit in it.
      for (let i = 0; i < hash.length; i += 4) {
        const byteIndex = (hash.charCodeAt(i) << 16) | (hash.charCodeAt(i + 1) << 8) | hash.charCodeAt(i + 2);
        const bitMask = 1 << (hash.charCodeAt(i + 3) & 7);
        const byte = bits.readUInt8(byteIndex);
        if ((byte & bitMask) === 0) wasAbsent = true;
        bits[byteIndex] = byte | bitMask;
      }
      return wasAbsent;
    },
  };
}
