import type { EventSource, ToolEvent } from '../conversation/event.ts';
import type { Decision } from '../engine/compute-decision.ts';
import type { ToolKind } from '../engine/host-adapter.ts';
import { formatNotices } from '../messages/user-text.ts';
import { findJsonLines, readFileTail } from '../platform/node/file-tail.ts';
import { getRequiredString } from '../runtime/read-payload.ts';
import { parsePatch } from '../shell/patch.ts';
import { hashString } from '../util/strings.ts';
import { toOptionalString, toRecord } from '../util/values.ts';
import type { Payload } from './host-definition.ts';

// The parts of the hook protocol that several hosts share.

const MAX_REPLY_SCAN_BYTES = 256 * 1024;

/** `tools` gives the kind of each built-in tool. Any other tool can match only by its name. */
export function parseToolCall(payload: Payload, source: EventSource, tools: Record<string, ToolKind>): ToolEvent {
  const toolName = getRequiredString(payload, 'tool_name');
  const { tool_input: input, timestamp } = payload;
  // Two installations receive the same timestamp, so it identifies a call that has no ID.
  const callId = toOptionalString(payload.tool_use_id) ?? hashString(JSON.stringify([timestamp, toolName, input]));
  const event: ToolEvent = { ...source, type: 'tool', callId, toolName, files: [] };
  const kind = Object.hasOwn(tools, toolName) ? tools[toolName] : undefined;
  if (!kind) return event;

  const fields = toRecord(input);
  const text = toOptionalString(input) ?? toOptionalString(fields.command) ?? '';
  if (kind === 'posix' || kind === 'powershell') return { ...event, script: { text, dialect: kind } };
  const path = toOptionalString(fields.file_path ?? fields.path);
  if (!path) return { ...event, files: parsePatch(text) };
  const content = toOptionalString(fields.content ?? fields.file_text ?? fields.new_string ?? fields.new_str);
  return { ...event, files: [{ path, isWrite: kind === 'edit', content }] };
}

export function formatPermissionDenial(reason: string): object {
  return {
    hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision: 'deny', permissionDecisionReason: reason },
  };
}

/** One object with the context under `hookSpecificOutput` and the notices under `systemMessage`, or none. */
export function formatNestedOutput(
  payload: Payload,
  { action, notices }: Pick<Decision, 'action' | 'notices'>,
  formatDenial: (reason: string) => object,
): object[] {
  const output = notices.length > 0 ? { systemMessage: formatNotices(notices) } : undefined;
  if (action.type === 'none') return output ? [output] : [];
  if (action.type === 'deny') return [{ ...output, ...formatDenial(action.text) }];
  const hookSpecificOutput = { hookEventName: payload.hook_event_name, additionalContext: action.text };
  return [{ ...output, hookSpecificOutput }];
}

/** The last record that contains `marker` in the JSON Lines file at `path`. Empty if there is none. */
export function findLastRecord(path: unknown, marker: string): Record<string, unknown> {
  const bytes = typeof path === 'string' ? readFileTail(path, MAX_REPLY_SCAN_BYTES)?.bytes : undefined;
  const [line] = bytes ? findJsonLines(bytes, marker) : [];
  return toRecord(line?.value);
}
