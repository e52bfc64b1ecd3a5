import { findJsonLines, readFileTail } from '../../platform/node/file-tail.ts';
import { toList, toRecord } from '../../util/values.ts';

// A `PostToolBatch` handler would start a second process for every tool call. So the transcript is read instead, and
// only for the calls that follow a denial or a preload. The records of one reply share a `message.id`.

const MAX_SCAN_BYTES = 4 * 1024 * 1024;
/** Claude Code flushes the transcript every 100 ms. */
const FLUSH_TIMEOUT_MS = 1000;
const POLL_INTERVAL_MS = 10;

/** False if the transcript at `path` does not record `callId` in time, so that no denial repeats indefinitely. */
export async function isSameBatch(path: string, earlierCallId: string, callId: string): Promise<boolean> {
  const deadline = performance.now() + FLUSH_TIMEOUT_MS;
  while (performance.now() < deadline) {
    const bytes = readFileTail(path, MAX_SCAN_BYTES)?.bytes ?? Buffer.alloc(0);
    const latestCallIds = listLatestCallIds(bytes);
    if (latestCallIds.includes(earlierCallId)) {
      if (latestCallIds.includes(callId)) return true;
    } else if (latestCallIds.includes(callId) || bytes.includes(`"id":"${earlierCallId}"`)) {
      return false;
    }
    await new Promise((resolve) => setTimeout(resolve, POLL_INTERVAL_MS));
  }
  return false;
}

/** The IDs of the tool calls in the last recorded reply. */
function listLatestCallIds(bytes: Buffer): unknown[] {
  const messages: Record<string, unknown>[] = [];
  for (const { value } of findJsonLines(bytes, '"type":"assistant"')) {
    const record = toRecord(value);
    if (record.type !== 'assistant') continue;
    const message = toRecord(record.message);
    if (messages[0] && messages[0].id !== message.id) break;
    messages.push(message);
  }
  return messages.flatMap(({ content }) => toList(content).map((block) => toRecord(block).id));
}
