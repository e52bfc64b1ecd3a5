import { readSync } from 'node:fs';
import { toOptionalString, toRecord } from '../util/values.ts';

/** Reads the host's JSON object from stdin, without a stream, which takes milliseconds to start. */
export async function readPayload(): Promise<Record<string, unknown>> {
  const text = new TextDecoder().decode(await readStdin());
  if (!text.trim()) throw new Error("the hook's input is empty; expected one JSON object");
  try {
    return toRecord(JSON.parse(text));
  } catch {
    // The parser's own message may quote the prompt.
    throw new Error("the hook's input is not valid JSON, or is truncated");
  }
}

/** `readFileSync` would lose what it has read when a non-blocking pipe is empty for a moment. */
async function readStdin(): Promise<Buffer> {
  const chunks: Buffer[] = [];
  const buffer = Buffer.allocUnsafe(65_536);
  for (;;) {
    try {
      const size = readSync(0, buffer);
      if (size === 0) return Buffer.concat(chunks);
      chunks.push(Buffer.from(buffer.subarray(0, size)));
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'EOF') return Buffer.concat(chunks);
      if ((error as NodeJS.ErrnoException).code !== 'EAGAIN') throw error;
      await new Promise((resolve) => setTimeout(resolve, 2));
    }
  }
}

export function getRequiredString(payload: Record<string, unknown>, key: string): string {
  const value = toOptionalString(payload[key]);
  if (value === undefined) throw new Error(`the hook's input has no text under "${key}"`);
  return value;
}
