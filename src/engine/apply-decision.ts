import type { TriggerEvent } from '../conversation/event.ts';
import type { ConversationState } from '../conversation/state.ts';
import type { StateStore } from '../conversation/store.ts';
import { logError } from '../platform/debug-log.ts';
import { getErrorMessage, hashString } from '../util/strings.ts';
import { computeDecision, createEmptyDecision, type Decision, type DecisionInput } from './compute-decision.ts';

const MAX_HANDLED_EVENT_COUNT = 64;
/** How many characters from each end of a prompt go into its key. */
const KEY_SAMPLE_LENGTH = 2000;

/** Computes the decision on the latest state, and stores the new state. `previousState` is used if that fails. */
export async function applyDecision(
  input: DecisionInput,
  previousState: ConversationState,
  store: StateStore,
): Promise<Decision & { persistenceError?: string }> {
  const eventKey = getEventKey(input.event);
  function decideOnce(state: ConversationState): [ConversationState, Decision] {
    if (eventKey && state.handledEventKeys.includes(eventKey)) return [state, createEmptyDecision()];
    const { nextState, decision } = computeDecision(input, state);
    const hasEffect = decision.action.type !== 'none' || JSON.stringify(nextState) !== JSON.stringify(state);
    if (!eventKey || !hasEffect) return [nextState, decision];
    const handledEventKeys = [...state.handledEventKeys, eventKey].slice(-MAX_HANDLED_EVENT_COUNT);
    return [{ ...nextState, handledEventKeys }, decision];
  }
  try {
    return await store.updateState(input.event.conversationId, decideOnce);
  } catch (error) {
    logError('write conversation state', error);
    // The denial cannot be persisted, so every retry would be denied too. Return a hint instead.
    const { decision } = computeDecision(input, previousState, { allowDenial: false });
    return { ...decision, persistenceError: getErrorMessage(error) };
  }
}

/** Equal for two installations that receive one event. Queued prompts share a turn ID, so the text is included. */
function getEventKey(event: TriggerEvent): string | undefined {
  if (event.type === 'tool') return event.callId;
  const { turnId, agentId, text } = event;
  if (!turnId) return undefined;
  return hashString(
    `${turnId} ${agentId} ${text.length} ${text.slice(0, KEY_SAMPLE_LENGTH)} ${text.slice(-KEY_SAMPLE_LENGTH)}`,
  );
}
