import type { FileAccess } from '../shell/file-access.ts';
import type { Script } from '../shell/nested-scripts.ts';
import type { ConversationHistory } from './history.ts';

/** An event in a conversation, in the same form for every host. */
export type HostEvent = PromptEvent | ToolEvent | LifecycleEvent;

/** The events on which rules are evaluated. */
export type TriggerEvent = PromptEvent | ToolEvent;

export interface EventSource {
  conversationId: string;
  /** A subagent's ID. Empty for the main agent. */
  agentId: string;
  cwd: string;
  /** The same for all events of one turn, including the prompts that are queued into it. */
  turnId?: string;
  history?: ConversationHistory;
}

/** A prompt of the user or, with an `agentId`, the task of a subagent. */
export interface PromptEvent extends EventSource {
  type: 'prompt';
  text: string;
  /** The host reports that a program sent it, not the user. */
  isAutomated?: boolean;
  /** Files to treat as open in the editor. */
  files?: FileAccess[];
}

/** A tool call that is about to run. */
export interface ToolEvent extends EventSource {
  type: 'tool';
  callId: string | undefined;
  toolName: string;
  /** The files that the tool's input names. Those of `script` are found by parsing it. */
  files: FileAccess[];
  script?: Script;
  /** The call has already run, so it cannot be denied. */
  hasRun?: boolean;
}

export type LifecycleEvent = EventSource &
  ({ type: 'loaded'; skill: string } | { type: 'batch-ended' } | { type: 'compacted' });
