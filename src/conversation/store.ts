import { hashString } from '../util/strings.ts';
import { toRecord } from '../util/values.ts';
import { type ConversationState, createEmptyState } from './state.ts';

export interface StateStore {
  loadState(conversationId: string): Promise<ConversationState>;
  /** Applies the pure function `update` atomically. Rejects if the new state cannot be stored. */
  updateState<T>(conversationId: string, update: (state: ConversationState) => [ConversationState, T]): Promise<T>;
}

/** Increment it when the shape of `ConversationState` changes, so that no release reads another's state. */
export const STATE_FORMAT_VERSION = 2;
const MAX_CONVERSATION_COUNT = 20;

/** The stored form of `state`, with a checksum. */
export function serializeState(state: unknown): { state: unknown; checksum: string } {
  return { state, checksum: hashString(`${STATE_FORMAT_VERSION} ${JSON.stringify(state)}`) };
}

/** Returns the empty state if the checksum of `stored` is wrong. */
export function deserializeState(stored: unknown): ConversationState {
  const { state, checksum } = toRecord(stored);
  return state && checksum === serializeState(state).checksum ? (state as ConversationState) : createEmptyState();
}

/** A store in this process, which evicts the least recently updated conversation. */
export function createMemoryStateStore(): StateStore {
  const states = new Map<string, ConversationState>();
  return {
    loadState: async (conversationId) => states.get(conversationId) ?? createEmptyState(),
    async updateState(conversationId, update) {
      const [state, result] = update(states.get(conversationId) ?? createEmptyState());
      states.delete(conversationId);
      states.set(conversationId, state);
      if (states.size > MAX_CONVERSATION_COUNT) states.delete(states.keys().next().value ?? '');
      return result;
    },
  };
}
