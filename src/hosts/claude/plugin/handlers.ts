import type { HostEvent } from '../../../conversation/event.ts';
import { createEmptyDecision, type Decision } from '../../../engine/compute-decision.ts';
import { handleEvent } from '../../../engine/handle-event.ts';
import { recoverWith } from '../../../platform/debug-log.ts';
import { parsePrompt } from '../../../prompt/prompt.ts';
import { escapeControls, getErrorMessage } from '../../../util/strings.ts';
import type { ClaudeWorkspace } from '../launch.ts';
import { type HookInput, parseEvent } from '../protocol.ts';
import { WATCHED_TOOLS } from '../tools.ts';
import type { Host, PromptSubmission } from './api.ts';
import { detectCompaction, recordAnchor } from './compaction.ts';
import { createHostHistory } from './history.ts';
import { mayHaveEffect } from './precheck.ts';
import { createHostStateStore, invalidateState, readState } from './state.ts';
import { getWorkspace, reloadWorkspace } from './workspace.ts';

// No exported function rejects: a failure is shown to the user, and the turn continues.

const MACHINE_ORIGINS: string[] = [
  'task-notification',
  'scheduled-trigger',
  'peer',
  'peer-send-message',
  'coordinator',
  'observer',
  'observer-activity',
  'auto-continuation',
  'plugin',
];

/** The host assigns a turn's ID only after its prompt is submitted, so the plugin generates its own. */
let turnId: string | undefined;
/** The working directory. Undefined after a tool call that may have changed it. */
let knownCwd: string | undefined;
let lastFailure = '';
let warmUp: Promise<unknown> | undefined;

/** Loads the rules and initializes the classifier in the background, while the user types the first prompt. */
export function startWarmUp($: Host): void {
  // The first prompt repeats a step that fails, and reports the failure.
  warmUp = reloadWorkspace($)
    .then((workspace) => hasRuleFiles(workspace) && parsePrompt('Please commit it.').getIntent(7, 13))
    .catch(recoverWith(undefined, 'warm up'));
}

export async function handlePrompt($: Host, prompt: PromptSubmission): Promise<Decision> {
  try {
    await warmUp;
    if (!prompt.turnId) turnId = crypto.randomUUID();
    invalidateState();
    const [workspace, cwd] = await Promise.all([reloadWorkspace($), $.session.cwd(), detectCompaction($, '')]);
    knownCwd = cwd;
    const { text, origin, isMeta } = prompt;
    const isAutomated = isMeta || (MACHINE_ORIGINS.includes(origin.kind) && !origin.asUser);
    const event: HostEvent = {
      type: 'prompt',
      conversationId: '',
      agentId: '',
      cwd,
      text,
      turnId,
      isAutomated,
      history: createHostHistory($, ''),
    };
    return await runEngine($, event, workspace);
  } catch (error) {
    return reportFailure($, error);
  }
}

/** `call` has the fields of the equivalent command hook's input. */
export async function handleToolEvent($: Host, call: Omit<HookInput, 'session_id' | 'cwd'>): Promise<Decision> {
  try {
    const workspace = await getWorkspace($);
    if (!workspace || !hasRuleFiles(workspace)) return createEmptyDecision();
    const { agent_id: agentId = '', tool_name: toolName = '' } = call;
    const isFileTool = ['read', 'edit'].includes(WATCHED_TOOLS[toolName] ?? '');
    const parseCall = (cwd: string): HostEvent | undefined =>
      parseEvent({ ...call, session_id: '', cwd, prompt_id: turnId }, createHostHistory($, agentId));
    const fileEvent = isFileTool && knownCwd ? parseCall(knownCwd) : undefined;
    if (fileEvent && !(await mayHaveEffect(fileEvent, workspace, (await readState($)).conversation)))
      return createEmptyDecision();

    const [cwd] = await Promise.all([$.session.cwd(), detectCompaction($, agentId)]);
    knownCwd = isFileTool ? cwd : undefined;
    const event = parseCall(cwd);
    // A workspace reports each exceeded limit only once, so the precheck's is not reused.
    const decision = event ? await runEngine($, event, await getWorkspace($)) : createEmptyDecision();
    await ensureAnchor($, agentId);
    return decision;
  } catch (error) {
    return reportFailure($, error);
  }
}

/** Call it after a prompt has entered the conversation, because the first prompt has no earlier message. */
export async function ensureAnchor($: Host, agentId: string): Promise<void> {
  await recordAnchor($, agentId).catch((error) => reportFailure($, error));
}

function hasRuleFiles(workspace: ClaudeWorkspace | undefined): boolean {
  return workspace !== undefined && workspace.ruleSet.files.length > 0;
}

async function runEngine($: Host, event: HostEvent, workspace: ClaudeWorkspace | undefined): Promise<Decision> {
  if (!workspace) return createEmptyDecision();
  const result = await handleEvent(event, async () => workspace, createHostStateStore($));
  for (const notice of result.notices) $.ui.log(escapeControls(notice));
  if (result.persistenceError) reportFailure($, `cannot write conversation state: ${result.persistenceError}`);
  return result;
}

/** Shows `error` unless it repeats the previous failure. Returns the empty decision. */
function reportFailure($: Host, error: unknown): Decision {
  const failure = escapeControls(`failed: ${getErrorMessage(error)}`);
  if (failure !== lastFailure) $.ui.log(failure);
  lastFailure = failure;
  return createEmptyDecision();
}
