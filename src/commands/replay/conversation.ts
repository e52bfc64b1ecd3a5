import type { HostEvent } from '../../conversation/event.ts';
import type { ConversationState } from '../../conversation/state.ts';
import { createMemoryStateStore } from '../../conversation/store.ts';
import { type EventResult, handleEvent } from '../../engine/handle-event.ts';
import type { Workspace } from '../../engine/workspace.ts';

/** The model's context, according to the transcript. */
interface RecordedContext {
  /** Canonical skill names. */
  loadedSkills: Set<string>;
  previousReply?: string;
}

/** The state of one replayed conversation. */
export interface SimulatedConversation {
  context: RecordedContext;
  dispatchEvent(event: HostEvent): Promise<EventResult>;
  /** Saves the state that precedes the prompt `promptId`. */
  saveCheckpoint(promptId: string): Promise<void>;
  /** Has no effect if `promptId` has no checkpoint. */
  restoreCheckpoint(promptId: string): Promise<void>;
}

export const CONVERSATION_ID = '';
const MAX_CHECKPOINT_COUNT = 200;

export function createSimulatedConversation(workspace: Workspace): SimulatedConversation {
  const store = createMemoryStateStore();
  const checkpoints = new Map<string, { state: ConversationState; context: RecordedContext }>();
  const history = { readPreviousReply: async () => conversation.context.previousReply };
  const conversation: SimulatedConversation = {
    context: { loadedSkills: new Set() },
    dispatchEvent: (event) => handleEvent({ ...event, history }, async () => workspace, store),
    async saveCheckpoint(promptId) {
      const context = { ...conversation.context, loadedSkills: new Set(conversation.context.loadedSkills) };
      checkpoints.set(promptId, { state: await store.loadState(CONVERSATION_ID), context });
      if (checkpoints.size > MAX_CHECKPOINT_COUNT) checkpoints.delete(checkpoints.keys().next().value ?? '');
    },
    async restoreCheckpoint(promptId) {
      const checkpoint = checkpoints.get(promptId);
      if (!checkpoint) return;
      conversation.context = checkpoint.context;
      await store.updateState(CONVERSATION_ID, () => [checkpoint.state, undefined]);
    },
  };
  return conversation;
}
