import type { TriggerEvent } from '../conversation/event.ts';
import type { Workspace } from '../engine/workspace.ts';
import { logError } from '../platform/debug-log.ts';
import { readPrivateFile, writePrivateFile } from '../platform/node/private-directory.ts';
import { getPrivilegedKeys } from '../rules/trust.ts';
import { hashString } from '../util/strings.ts';

// Where a personal hook and a project's hook both run, the first to handle an event answers it. If the personal hook
// ignores keys of the project's rule file, their answers differ, and the project's must win. Only the host knows whether
// it runs the project's hook, so that hook records each turn in a marker file, and the personal hook waits for it.

const MARKER_TIMEOUT_MS = 1500;
const POLL_INTERVAL_MS = 5;
/** The marker's content after a timeout, so that later prompts of the conversation are not delayed. */
const NOT_RUNNING = 'not running';

/** True if this is a personal hook that must leave `event` to the project's hook. */
export async function deferToProjectHook(
  { launch, ruleSet }: Pick<Workspace, 'launch' | 'ruleSet'>,
  event: TriggerEvent,
  isOtherHookRegistered: () => Promise<boolean>,
): Promise<boolean> {
  const markerName = `project-hook-${hashString(event.conversationId)}`;
  const turnId = event.turnId ?? 'turn';
  if (launch.isProjectTrusted) {
    const mayDiffer = event.type === 'prompt' && ruleSet.files.some((file) => getPrivilegedKeys(file).length > 0);
    if (mayDiffer && (await isOtherHookRegistered())) writeMarker(markerName, turnId);
    return false;
  }
  if (!ruleSet.trustWarning || !(await isOtherHookRegistered())) return false;
  if (event.type === 'prompt') return waitForMarker(markerName, turnId);
  return (readPrivateFile(markerName)?.toString() ?? NOT_RUNNING) !== NOT_RUNNING;
}

async function waitForMarker(markerName: string, turnId: string): Promise<boolean> {
  for (let elapsedMs = 0; elapsedMs < MARKER_TIMEOUT_MS; elapsedMs += POLL_INTERVAL_MS) {
    const content = readPrivateFile(markerName)?.toString();
    if (content === turnId || content === NOT_RUNNING) return content === turnId;
    await new Promise((resolve) => setTimeout(resolve, POLL_INTERVAL_MS));
  }
  writeMarker(markerName, NOT_RUNNING);
  return false;
}

function writeMarker(markerName: string, content: string): void {
  try {
    writePrivateFile(markerName, content);
  } catch (error) {
    // Conversation state is in the same directory, and the failure to write it is reported.
    logError('write a marker file', error);
  }
}
