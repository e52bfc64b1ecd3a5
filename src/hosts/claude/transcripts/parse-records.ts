import { isDenialText } from '../../../messages/model-text.ts';
import { isRecord, toList, toOptionalString, toRecord, toStringList } from '../../../util/values.ts';
import { AUTOMATED_SOURCES } from '../protocol.ts';

/** An event that a transcript records. `automatedTurn` starts a turn that the user did not request. */
export type TranscriptEvent =
  | { type: 'prompt'; text: string; id: string | undefined; isQueued: boolean }
  | { type: 'reply'; text: string; messageId: string | undefined }
  | { type: 'toolCall'; name: string; input: unknown }
  | { type: 'skillLoad'; skill: string }
  | { type: 'hookOutput'; text: string }
  | { type: 'automatedTurn' | 'compaction' };

export type SkipReason = 'truncated' | 'unknown' | 'huge';

/**
 * A `skipped` line could not be interpreted. An `irrelevant` line is valid, but has no events.
 * A `rewind` removes the prompt `promptId` and all later records from the model's context.
 */
type ParsedLine =
  | { type: 'events'; cwd: string; events: TranscriptEvent[] }
  | { type: 'rewind'; promptId: string }
  | { type: 'skipped'; reason: SkipReason }
  | { type: 'irrelevant' };

type JsonObject = Record<string, unknown>;

// Record types that are known to contain no prompts or skill loads.
const METADATA_TYPE_PREFIXES = ['api-request', 'file-history', 'agent-'];
const METADATA_TYPES = new Set([
  'summary',
  'progress',
  'queue-operation',
  'last-prompt',
  'mode',
  'permission-mode',
  'atis-latch',
  'tools-used',
  'call-started',
  'cost-state',
  'custom-title',
  'ai-title',
  'tag',
  'pr-link',
  'worktree-state',
  'bridge-session',
]);
/** Logged API requests and unused attachments. They are most of a transcript's bytes, so they are not parsed. */
const UNUSED_RECORD_PREFIX =
  /^\{(?:"type":"api-request|[^{]*"attachment":\{"type":"(?!hook_additional_context|queued_command)\w+")/;
const CLOSING_BRACE = 0x7d;
/** Claude Code records its built-in commands, `!` commands and interrupts as user messages, but runs no hook for them. */
const LOCAL_MESSAGE = /^(<(command-name|local-command-\w+|bash-\w+|user-memory-input)>|\[Request interrupted by user)/;
/** Claude Code also records these notices as user messages, without a `promptSource`. */
const HOST_NOTICE = /^(Unknown skill|Operation stopped by hook):/;
const SLASH_COMMAND_TAGS =
  /^<command-message>.*\s*<command-name>\/?([^<]*)<\/command-name>(?:\s*<command-args>([\s\S]*)<\/command-args>)?/;

/** `line` is undefined if it exceeds the line reader's maximum size. */
export function parseTranscriptLine(line: Buffer | undefined): ParsedLine {
  if (line === undefined) return { type: 'skipped', reason: 'huge' };
  if (isLargeUnusedRecord(line)) return { type: 'irrelevant' };
  const text = line.toString();
  let record: JsonObject;
  try {
    record = toRecord(JSON.parse(text));
  } catch {
    return text.trim() ? { type: 'skipped', reason: 'truncated' } : { type: 'irrelevant' };
  }
  if (record.rewound === true && typeof record.cutUuid === 'string')
    return { type: 'rewind', promptId: record.cutUuid };
  const events = parseRecord(record);
  if (events?.length === 0 || record.isSidechain) return { type: 'irrelevant' };
  if (!events || typeof record.cwd !== 'string') return { type: 'skipped', reason: 'unknown' };
  return { type: 'events', cwd: record.cwd, events };
}

function isLargeUnusedRecord(line: Buffer): boolean {
  return (
    line.length > 1000 && line.at(-1) === CLOSING_BRACE && UNUSED_RECORD_PREFIX.test(line.toString('latin1', 0, 150))
  );
}

/** Returns undefined if the type or structure of `record` is unknown. */
function parseRecord(record: JsonObject): TranscriptEvent[] | undefined {
  const { type, message, attachment } = record;
  if (type === 'system') return record.subtype === 'compact_boundary' ? [{ type: 'compaction' }] : [];
  if (type === 'attachment') return parseAttachment(record, toRecord(attachment));
  if (type !== 'user' && type !== 'assistant') return isMetadataType(toOptionalString(type) ?? '') ? [] : undefined;
  if (!isRecord(message)) return undefined;
  if (type === 'user') return parseUserMessage(record, message.content);
  const toolCalls = getContentBlocks(message.content, 'tool_use').map(
    ({ name, input }): TranscriptEvent => ({ type: 'toolCall', name: toOptionalString(name) ?? '', input }),
  );
  return [
    { type: 'reply', text: getContentText(message.content), messageId: toOptionalString(message.id) },
    ...toolCalls,
  ];
}

function isMetadataType(type: string): boolean {
  return METADATA_TYPES.has(type) || METADATA_TYPE_PREFIXES.some((prefix) => type.startsWith(prefix));
}

function parseAttachment({ uuid }: JsonObject, attachment: JsonObject): TranscriptEvent[] {
  const { type, content, prompt, commandMode = 'prompt' } = attachment;
  if (type === 'hook_additional_context') return toStringList(content).map((text) => ({ type: 'hookOutput', text }));
  if (type !== 'queued_command' || commandMode !== 'prompt' || attachment.isMeta || isAutomated(attachment)) return [];
  return [{ type: 'prompt', text: getContentText(prompt), id: toOptionalString(uuid), isQueued: true }];
}

function parseUserMessage(record: JsonObject, content: unknown): TranscriptEvent[] {
  const [toolResult] = getContentBlocks(content, 'tool_result');
  if (toolResult) {
    const { success, commandName } = toRecord(record.toolUseResult);
    if (success && typeof commandName === 'string') return [{ type: 'skillLoad', skill: commandName }];
    const text = toolResult.is_error ? getContentText(toolResult.content) : '';
    return isDenialText(text) ? [{ type: 'hookOutput', text }] : [];
  }
  if (isAutomated(record)) return [{ type: 'automatedTurn' }];
  const text = getContentText(content);
  if (record.isMeta || record.isCompactSummary || LOCAL_MESSAGE.test(text)) return [];
  if (!record.promptSource && HOST_NOTICE.test(text)) return [];
  return [{ type: 'prompt', text: restoreSlashCommand(text), id: toOptionalString(record.uuid), isQueued: false }];
}

function isAutomated({ promptSource, origin }: JsonObject): boolean {
  return (
    AUTOMATED_SOURCES.includes(toOptionalString(promptSource) ?? '') || (toRecord(origin).kind ?? 'human') !== 'human'
  );
}

/** The transcript stores `/skill args` as XML tags, but the hook received the text as the user typed it. */
function restoreSlashCommand(text: string): string {
  const [, name, args = ''] = SLASH_COMMAND_TAGS.exec(text) ?? [];
  return name ? `/${name} ${args}`.trimEnd() : text;
}

function getContentBlocks(content: unknown, type: string): JsonObject[] {
  return toList(content)
    .map(toRecord)
    .filter((block) => block.type === type);
}

function getContentText(content: unknown): string {
  return (
    toOptionalString(content) ?? toStringList(getContentBlocks(content, 'text').map(({ text }) => text)).join('\n')
  );
}
