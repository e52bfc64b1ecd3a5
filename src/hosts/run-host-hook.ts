import { writeFileSync } from 'node:fs';
import type { EventSource, TriggerEvent } from '../conversation/event.ts';
import type { StateStore } from '../conversation/store.ts';
import { createEmptyDecision } from '../engine/compute-decision.ts';
import { openWorkspace, type Workspace } from '../engine/workspace.ts';
import { logError, recoverWith } from '../platform/debug-log.ts';
import { readOptionalFile } from '../platform/file-system.ts';
import { createNodeFileSystem } from '../platform/node/file-system.ts';
import { mergeLayers } from '../rules/load.ts';
import { createFileStateStore } from '../runtime/file-state-store.ts';
import { handleHookEvent } from '../runtime/handle-hook-event.ts';
import { getRequiredString, readPayload } from '../runtime/read-payload.ts';
import { getErrorMessage } from '../util/strings.ts';
import { toOptionalString, toRecord } from '../util/values.ts';
import { isHookDisabled } from '../workspace/launch.ts';
import { HOOK_FILE } from './claude/settings.ts';
import { deferToProjectHook } from './defer-to-project-hook.ts';
import { createHostLaunch, type HostDefinition, type HostLaunch, type Payload } from './host-definition.ts';

/** Reads one payload from stdin and prints the output. A failure is a notice, because an exit code can deny the call. */
export async function runHostHook(host: HostDefinition, scope: string | undefined): Promise<void> {
  let output: object[];
  try {
    const payload = await readPayload();
    const launch = { ...createHostLaunch(host, process.cwd(), process.env), isProjectTrusted: scope === 'project' };
    output = isHookDisabled(process.env) ? [] : await handlePayload(host, payload, launch);
  } catch (error) {
    logError('handle the payload', error);
    output = host.formatOutput({}, createEmptyDecision([`failed: ${getErrorMessage(error)}`]));
  }
  writeFileSync(1, output.map((value) => `${JSON.stringify(value)}\n`).join(''));
}

async function handlePayload(host: HostDefinition, payload: Payload, launch: HostLaunch): Promise<object[]> {
  const eventName = getRequiredString(payload, 'hook_event_name');
  const source: EventSource = {
    conversationId: getRequiredString(payload, 'session_id'),
    agentId: toOptionalString(payload.agent_id) ?? '',
    cwd: getRequiredString(payload, 'cwd'),
    turnId: toOptionalString(payload.turn_id),
    history: { readPreviousReply: async () => host.readPreviousReply(payload, launch) },
  };
  const events = host.parseEvents(payload, source);
  if (!events) throw new Error(`this hook does not handle the event ${eventName.slice(0, 60)}`);

  const acceptsOnlyDenial = host.acceptsOnlyDenial?.(payload);
  const store = acceptsOnlyDenial ? createDenialOnlyStore() : createFileStateStore();
  const transcriptPath = toOptionalString(payload.transcript_path);
  let decision = createEmptyDecision();
  for (const event of events)
    decision = await handleHookEvent(
      event,
      (trigger) => openHookWorkspace(host, launch, trigger),
      transcriptPath,
      store,
    );
  return acceptsOnlyDenial && decision.action.type !== 'deny' ? [] : host.formatOutput(payload, decision);
}

async function openHookWorkspace(host: HostDefinition, launch: HostLaunch, event: TriggerEvent): Promise<Workspace> {
  const workspace = await openWorkspace(host.adapter, createNodeFileSystem(), launch);
  async function isOtherHookRegistered(): Promise<boolean> {
    const path = launch.isProjectTrusted
      ? `${launch.hostDirectory}/${host.settingsPaths.user}`
      : `${workspace.project.root}/${host.settingsPaths.project}`;
    const text = await readOptionalFile(workspace.fileSystem, path).catch(recoverWith('', `read ${path}`));
    return text?.includes(HOOK_FILE) ?? false;
  }
  const isSuperseded =
    workspace.ruleSet.trustWarning && (await host.runsProjectHooks?.(workspace)) && (await isOtherHookRegistered());
  // A host may run the two hooks in sequence. Without a turn ID, only the first prompt waits for the project's hook.
  const isDeferred =
    isSuperseded || (await deferToProjectHook(workspace, { ...event, turnId: undefined }, isOtherHookRegistered));
  return isDeferred ? { ...workspace, ruleSet: mergeLayers([]) } : workspace;
}

/** Stores only a denial, so that a hint or notice that the host would drop is computed again after the call. */
function createDenialOnlyStore(): StateStore {
  const store = createFileStateStore();
  return {
    ...store,
    updateState: (conversationId, updateState) =>
      store.updateState(conversationId, (state) => {
        const [nextState, decision] = updateState(state);
        return [toRecord(toRecord(decision).action).type === 'deny' ? nextState : state, decision];
      }),
  };
}
