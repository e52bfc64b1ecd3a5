import { readFileSync } from 'node:fs';
import type { HostEvent, TriggerEvent } from '../conversation/event.ts';
import type { StateStore } from '../conversation/store.ts';
import type { Decision } from '../engine/compute-decision.ts';
import { handleEvent } from '../engine/handle-event.ts';
import type { Workspace } from '../engine/workspace.ts';
import { logError } from '../platform/debug-log.ts';
import { createFileStateStore } from './file-state-store.ts';

const PERSISTENCE_NOTICE = 'cannot write conversation state, so hints and notices may repeat and `enforce` only hints';

/** Handles an event with the conversation state on disk, for the command hook and the SDK. */
export async function handleHookEvent(
  event: HostEvent,
  openWorkspace: (event: TriggerEvent) => Promise<Workspace>,
  transcriptPath: string | undefined,
  store: StateStore = createFileStateStore(),
): Promise<Decision> {
  const result = await handleEvent(event, openWorkspace, store);
  if (!result.persistenceError || hasPersistenceNotice(transcriptPath)) return result;
  return { ...result, notices: [...result.notices, `${PERSISTENCE_NOTICE}: ${result.persistenceError}`] };
}

/** Without stored state, only the transcript shows whether the user has seen the notice. */
function hasPersistenceNotice(transcriptPath = ''): boolean {
  try {
    return readFileSync(transcriptPath).includes(PERSISTENCE_NOTICE);
  } catch (error) {
    logError('read the transcript', error);
    return false;
  }
}
