import type { HostEvent } from '../../../conversation/event.ts';
import type { ConversationState } from '../../../conversation/state.ts';
import type { StateStore } from '../../../conversation/store.ts';
import { handleEvent } from '../../../engine/handle-event.ts';
import type { ClaudeWorkspace } from '../launch.ts';

/**
 * Evaluates `event` without storing anything. False if it matches no rule and leaves `state` unchanged, as most tool
 * calls do. Such a call needs no check for compaction, which is a call to the host.
 */
export async function mayHaveEffect(
  event: HostEvent,
  workspace: ClaudeWorkspace,
  state: ConversationState,
): Promise<boolean> {
  let changesState = false;
  const store: StateStore = {
    loadState: async () => state,
    async updateState(_, update) {
      const [nextState, result] = update(state);
      changesState ||= JSON.stringify(nextState) !== JSON.stringify(state);
      return result;
    },
  };
  const { selected, skipped, notices } = await handleEvent(event, async () => workspace, store);
  return changesState || selected.length + skipped.length + notices.length > 0;
}
