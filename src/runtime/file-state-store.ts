import { closeSync, openSync, rmSync, statSync, unlinkSync } from 'node:fs';
import type { ConversationState } from '../conversation/state.ts';
import { deserializeState, STATE_FORMAT_VERSION, type StateStore, serializeState } from '../conversation/store.ts';
import { getPrivateDirectory, readPrivateJson, writePrivateFile } from '../platform/node/private-directory.ts';
import { hashString } from '../util/strings.ts';

/** The lock is held for about a millisecond, so one this old belongs to a process that was killed. */
const STALE_LOCK_AGE_MS = 3000;

/** Conversation state that hook processes share, in one file for each conversation. */
export function createFileStateStore(): StateStore {
  return {
    loadState: async (conversationId) => readState(conversationId),
    async updateState(conversationId, updateState) {
      // Most events change nothing, and need neither the lock nor a write.
      const currentState = readState(conversationId);
      const [nextState, result] = updateState(currentState);
      if (JSON.stringify(nextState) === JSON.stringify(currentState)) return result;

      const lockPath = `${getPrivateDirectory()}/${getStateFileName(conversationId)}.lock`;
      while (!tryAcquireLock(lockPath)) await new Promise((resolve) => setTimeout(resolve, 2 + Math.random() * 8));
      try {
        const [lockedState, lockedResult] = updateState(readState(conversationId));
        writePrivateFile(getStateFileName(conversationId), JSON.stringify(serializeState(lockedState)));
        return lockedResult;
      } finally {
        unlinkSync(lockPath);
      }
    },
  };
}

function getStateFileName(conversationId: string): string {
  // Hooks of two releases can run in one conversation, and must not reset each other's state.
  return `state-${STATE_FORMAT_VERSION}-${hashString(conversationId)}.json`;
}

function readState(conversationId: string): ConversationState {
  return deserializeState(readPrivateJson(getStateFileName(conversationId)));
}

function tryAcquireLock(lockPath: string): boolean {
  try {
    closeSync(openSync(lockPath, 'wx', 0o600));
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
    const stats = statSync(lockPath, { throwIfNoEntry: false });
    if (stats && Math.abs(Date.now() - stats.mtimeMs) > STALE_LOCK_AGE_MS)
      rmSync(lockPath, { force: true, recursive: true });
    return false;
  }
}
