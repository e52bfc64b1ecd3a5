import { type ConversationState, createEmptyState } from '../../../conversation/state.ts';
import { deserializeState, type StateStore, serializeState } from '../../../conversation/store.ts';
import type { Host } from './api.ts';

// The host stores this state in the transcript: a resume restores it, a rewind rolls it back, and `/clear` drops it.

interface PluginState {
  conversation: ConversationState;
  /** For each agent ID, the UUID of the message that `compaction.ts` tests for. */
  anchors: Record<string, string>;
}

interface Snapshot {
  state: PluginState;
  version: number;
}

/** The last value read or written. The host replaces the state only between turns. */
let cachedSnapshot: Snapshot | undefined;

/** Discards the cached state, which a rewind, a resume or `/clear` may have made stale. */
export function invalidateState(): void {
  cachedSnapshot = undefined;
}

export async function readState($: Host): Promise<PluginState> {
  return (await getSnapshot($)).state;
}

/** Applies the pure function `change` atomically. Writes nothing if the state is unchanged. */
export async function updateState<T>($: Host, change: (state: PluginState) => [PluginState, T]): Promise<T> {
  const previous = await getSnapshot($);
  const [state, result] = change(previous.state);
  if (JSON.stringify(state) === JSON.stringify(previous.state)) return result;
  const { isSet, version } = await $.state.set(
    { plugin: 'context-skills', key: 'conversation' },
    JSON.stringify({ ...serializeState(state.conversation), anchors: state.anchors }),
    { lasts: 'transcript', ifVersion: previous.version },
  );
  cachedSnapshot = isSet ? { state, version } : undefined;
  return isSet ? result : updateState($, change);
}

/** The host scopes the state to the conversation, so the conversation ID is unused. */
export function createHostStateStore($: Host): StateStore {
  return {
    loadState: async () => (await readState($)).conversation,
    updateState: (_, change) =>
      updateState($, (state) => {
        const [conversation, result] = change(state.conversation);
        return [{ ...state, conversation }, result];
      }),
  };
}

async function getSnapshot($: Host): Promise<Snapshot> {
  if (cachedSnapshot) return cachedSnapshot;
  const { value = '{}', version } = await $.state.get({ plugin: 'context-skills', key: 'conversation' });
  cachedSnapshot ??= { state: parseState(value), version };
  return cachedSnapshot;
}

function parseState(json: string): PluginState {
  try {
    const stored = JSON.parse(json);
    return { conversation: deserializeState(stored), anchors: { ...stored.anchors } };
  } catch {
    // The transcript was edited. Like a checksum mismatch, this resets the state.
    return { conversation: createEmptyState(), anchors: {} };
  }
}
