import type { RewindScan } from '../../conversation/history.ts';
import { findJsonLines, readFileTail } from '../../platform/node/file-tail.ts';
import { joinBlockTexts, removeDuplicates, toOptionalString, toRecord } from '../../util/values.ts';

// A transcript is append-only. A rewind adds a `last-prompt` record with `rewound: true`, the `cutUuid` of the first
// record that it removes, and the `leafUuid` of the last one that remains.

const REWIND_MARKER = '"rewound":true';
const MAX_REPLY_SCAN_BYTES = 256 * 1024;
const MAX_TASK_SCAN_BYTES = 4 * 1024 * 1024;
const MAX_REWIND_SCAN_BYTES = 32 * 1024 * 1024;

/** The text of the main agent's last message. */
export function readPreviousReply(path: string): string | undefined {
  const bytes = readFileTail(path, MAX_REPLY_SCAN_BYTES)?.bytes;
  if (!bytes) return undefined;
  const [rewind] = findJsonLines(bytes, REWIND_MARKER);
  for (const { value, offset } of findJsonLines(bytes, '"type":"assistant"')) {
    const { type, isSidechain, message } = toRecord(value);
    if (type !== 'assistant' || isSidechain) continue;
    if (rewind && offset < rewind.offset && offset >= findCutOffset(bytes, rewind)) continue;
    return joinBlockTexts(toRecord(message).content);
  }
  return undefined;
}

/** The first message in the subagent transcript at `path`, unless that subagent has been compacted. */
export function readSubagentTask(path: string): string | undefined {
  const tail = readFileTail(path, MAX_TASK_SCAN_BYTES);
  if (tail?.start !== 0 || tail.bytes.includes('"subtype":"compact_boundary"')) return undefined;
  const [firstRecord] = findJsonLines(tail.bytes, '"parentUuid":null');
  return toOptionalString(toRecord(toRecord(firstRecord?.value).message).content);
}

/** `position` is the byte offset of the first line that has not been scanned. */
export function scanRewinds(path: string, position: number): RewindScan | undefined {
  const unscanned = readFileTail(path, MAX_REWIND_SCAN_BYTES, position);
  if (!unscanned) return undefined;
  const nextPosition = unscanned.start + unscanned.bytes.lastIndexOf(0x0a) + 1;
  // The removed records may precede `position`.
  const tail = unscanned.bytes.includes(REWIND_MARKER) ? readFileTail(path, MAX_REWIND_SCAN_BYTES) : undefined;
  if (!tail) return { removedTurnIds: [], position: nextPosition };
  const turnIds: string[] = [];
  for (const rewind of findJsonLines(tail.bytes, REWIND_MARKER)) {
    if (tail.start + rewind.offset < unscanned.start) break;
    const removedText = tail.bytes.toString('latin1', findCutOffset(tail.bytes, rewind), rewind.offset);
    for (const [, turnId = ''] of removedText.matchAll(/"promptId":"([^"]+)"/g)) turnIds.push(turnId);
  }
  return { removedTurnIds: removeDuplicates(turnIds), position: nextPosition };
}

/** The offset of the first line that `rewind` removes. It is 0 if that line precedes `bytes`. */
function findCutOffset(bytes: Buffer, rewind: { value: unknown; offset: number }): number {
  const { type, rewound, cutUuid, leafUuid } = toRecord(rewind.value);
  if (type !== 'last-prompt' || rewound !== true) return rewind.offset;
  const index = bytes.lastIndexOf(`"uuid":"${cutUuid ?? leafUuid}"`, rewind.offset);
  if (index < 0) return 0;
  return (cutUuid ? bytes.lastIndexOf(0x0a, index) : bytes.indexOf(0x0a, index)) + 1;
}
