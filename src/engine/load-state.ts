import type { TriggerEvent } from '../conversation/event.ts';
import { type ConversationState, endBatch, getAgentState, setAgentState } from '../conversation/state.ts';
import type { StateStore } from '../conversation/store.ts';
import { recoverWith } from '../platform/debug-log.ts';

/** Loads the conversation state. If `event` comes after the agent's pending batch, it ends that batch first. */
export async function loadCurrentState(event: TriggerEvent, store: StateStore): Promise<ConversationState> {
  const state = await store.loadState(event.conversationId);
  const { pendingCallId } = getAgentState(state, event.agentId);
  if (!pendingCallId || !(await hasBatchEnded(event, pendingCallId))) return state;

  function endPendingBatch(latestState: ConversationState): [ConversationState, ConversationState] {
    const agent = getAgentState(latestState, event.agentId);
    // A concurrent call may have ended the batch already, and made its own batch the pending one.
    const nextState = agent.pendingCallId === pendingCallId ? setAgentState(latestState, endBatch(agent)) : latestState;
    return [nextState, nextState];
  }
  // `applyDecision` reports a failure to store the state.
  return store.updateState(event.conversationId, endPendingBatch).catch(recoverWith(state, 'write conversation state'));
}

async function hasBatchEnded(event: TriggerEvent, pendingCallId: string): Promise<boolean> {
  if (event.type === 'prompt') return true;
  if (!event.history?.isSameBatch || event.callId === pendingCallId) return false;
  return !(await event.history.isSameBatch(pendingCallId, event.callId ?? ''));
}
