import { applyLifecycleEvent, type ConversationState } from '../../../conversation/state.ts';
import { type Host, selectAgent } from './api.ts';
import { readState, updateState } from './state.ts';

// Managed settings withhold every compaction event from a plugin. So once an agent has state that compaction resets,
// its latest message is recorded as an anchor. The agent has been compacted when the host no longer has that message.

/** Resets the state of `agentId` (empty for the main agent) if its anchor message is gone. */
export async function detectCompaction($: Host, agentId: string): Promise<void> {
  const anchor = (await readState($)).anchors[agentId];
  if (!anchor) return;
  // No message has this name, so the host validates `after` without transferring any messages.
  const messages = await $.session.messages({ ...selectAgent(agentId), after: anchor, name: 'context-skills.none' });
  if (Array.isArray(messages)) return;
  await updateState($, (state) => {
    const { [agentId]: currentAnchor, ...anchors } = state.anchors;
    if (currentAnchor !== anchor) return [state, undefined];
    const conversation = applyLifecycleEvent(state.conversation, {
      type: 'compacted',
      conversationId: '',
      agentId,
      cwd: '',
    });
    return [{ conversation, anchors }, undefined];
  });
}

/** Records an anchor for `agentId`, if it needs one and has none. */
export async function recordAnchor($: Host, agentId: string): Promise<void> {
  const { conversation, anchors } = await readState($);
  if (anchors[agentId] || !hasResettableState(conversation, agentId)) return;
  const messages = await $.session.messages({ ...selectAgent(agentId), last: 1 });
  const uuid = Array.isArray(messages) ? messages[0]?.uuid : undefined;
  if (!uuid) return;
  await updateState($, (state) => {
    const liveAnchors = Object.entries(state.anchors).filter(([id]) => hasResettableState(state.conversation, id));
    return [{ ...state, anchors: { ...Object.fromEntries(liveAnchors), [agentId]: uuid } }, undefined];
  });
}

function hasResettableState({ agents, consecutiveHintCounts }: ConversationState, agentId: string): boolean {
  return agents.some(({ id }) => id === agentId) || (agentId === '' && consecutiveHintCounts.length > 0);
}
