import type { EventSource, HostEvent, ToolEvent, TriggerEvent } from '../../conversation/event.ts';
import type { ConversationHistory } from '../../conversation/history.ts';
import type { Decision } from '../../engine/compute-decision.ts';
import { formatNotices } from '../../messages/user-text.ts';
import { toOptionalString, toRecord } from '../../util/values.ts';
import { AGENT_TOOL, MCP_TOOL_PREFIX, WATCHED_TOOLS } from './tools.ts';

/** The fields that we read from Claude Code's hook input. */
export interface HookInput {
  hook_event_name: string;
  session_id: string;
  cwd: string;
  transcript_path?: string;
  agent_id?: string;
  prompt_id?: string;
  prompt?: string;
  source?: string;
  tool_name?: string;
  tool_input?: unknown;
  tool_response?: unknown;
  tool_use_id?: string;
}

export interface HookOutput {
  systemMessage?: string;
  hookSpecificOutput?:
    | { hookEventName: 'UserPromptSubmit' | 'PreToolUse'; additionalContext: string }
    | { hookEventName: 'PreToolUse'; updatedInput: Record<string, unknown> }
    | { hookEventName: 'PreToolUse'; permissionDecision: 'deny'; permissionDecisionReason: string };
}

/** The events that the hook is registered for, each with its matcher. */
export const MATCHERS = {
  UserPromptSubmit: undefined,
  PreToolUse: `^(${[...Object.keys(WATCHED_TOOLS), AGENT_TOOL].join('|')}|${MCP_TOOL_PREFIX}.*)$`,
  PostToolUse: 'Skill',
  SessionStart: 'compact',
} as const;

export const AUTOMATED_SOURCES: string[] = ['system', 'loop_wakeup', 'schedule_wakeup', 'poll_event'];

/** Returns undefined for an input that has no effect on the engine. */
export function parseEvent(input: HookInput, history?: ConversationHistory): HostEvent | undefined {
  const { session_id: conversationId, agent_id: agentId = '', cwd, prompt_id: turnId } = input;
  const source: EventSource = { conversationId, agentId, cwd, turnId, history };
  switch (input.hook_event_name) {
    case 'UserPromptSubmit':
      return {
        ...source,
        type: 'prompt',
        text: input.prompt ?? '',
        isAutomated: AUTOMATED_SOURCES.includes(input.source ?? ''),
      };
    case 'PreToolUse':
      return parseToolCall(input, source);
    case 'PostToolUse': {
      const { skill } = toRecord(input.tool_input);
      const { success, status } = toRecord(input.tool_response);
      // The text of a skill that ran in a fork is not in this conversation.
      const isLoaded =
        input.tool_name === 'Skill' && typeof skill === 'string' && success !== false && status !== 'forked';
      return isLoaded ? { ...source, type: 'loaded', skill } : undefined;
    }
    case 'PostToolBatch':
      return { ...source, type: 'batch-ended' };
    case 'SessionStart':
      return input.source === 'compact' ? { ...source, type: 'compacted' } : undefined;
    default:
      return undefined;
  }
}

function parseToolCall(input: HookInput, source: EventSource): TriggerEvent | undefined {
  const { tool_name: toolName = '', tool_use_id: callId } = input;
  const fields = toRecord(input.tool_input);
  if (toolName === AGENT_TOOL) {
    // The subagent has no ID yet.
    const text = toOptionalString(fields.prompt);
    return text ? { ...source, type: 'prompt', agentId: `task ${callId}`, text } : undefined;
  }
  const event: ToolEvent = { ...source, type: 'tool', callId, toolName, files: [] };
  const kind = Object.hasOwn(WATCHED_TOOLS, toolName) ? WATCHED_TOOLS[toolName] : undefined;
  if (!kind) return toolName.startsWith(MCP_TOOL_PREFIX) ? event : undefined;
  if (kind === 'posix' || kind === 'powershell') {
    return { ...event, script: { text: toOptionalString(fields.command) ?? '', dialect: kind } };
  }
  const path = toOptionalString(fields.file_path ?? fields.notebook_path);
  const content = toOptionalString(fields.content ?? fields.new_string ?? fields.new_source);
  return path ? { ...event, files: [{ path, isWrite: kind === 'edit', content }] } : event;
}

/** The Agent tool's input with `text` added to the task. Context from `PreToolUse` would reach only the parent. */
export function appendToTask(toolInput: unknown, text: string): Record<string, unknown> {
  const fields = toRecord(toolInput);
  return { ...fields, prompt: `${fields.prompt}\n\n${text}` };
}

/** Returns undefined if there is no output. The output never approves a tool call. */
export function formatOutput(input: HookInput, { action, notices }: Decision): HookOutput | undefined {
  const output: HookOutput = notices.length > 0 ? { systemMessage: formatNotices(notices) } : {};
  switch (action.type) {
    case 'none':
      return output.systemMessage ? output : undefined;
    case 'deny':
      return {
        ...output,
        hookSpecificOutput: {
          hookEventName: 'PreToolUse',
          permissionDecision: 'deny',
          permissionDecisionReason: action.text,
        },
      };
    case 'add-context': {
      const hookEventName = input.hook_event_name === 'PreToolUse' ? 'PreToolUse' : 'UserPromptSubmit';
      if (input.tool_name === AGENT_TOOL) {
        return {
          ...output,
          hookSpecificOutput: {
            hookEventName: 'PreToolUse',
            updatedInput: appendToTask(input.tool_input, action.text),
          },
        };
      }
      return { ...output, hookSpecificOutput: { hookEventName, additionalContext: action.text } };
    }
  }
}
