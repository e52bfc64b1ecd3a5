import type { TriggerEvent } from '../../conversation/event.ts';
import type { ConversationHistory } from '../../conversation/history.ts';
import type { Workspace } from '../../engine/workspace.ts';
import { handleHookEvent } from '../../runtime/handle-hook-event.ts';
import { formatOutput, type HookInput, type HookOutput, parseEvent } from './protocol.ts';

/** Handles one input of the command hook or of an SDK hook. Only the latter is registered for `PostToolBatch`. */
export async function handleInput(
  input: HookInput,
  openWorkspace: (event: TriggerEvent) => Promise<Workspace>,
  { receivesBatchEnd = false } = {},
): Promise<HookOutput | undefined> {
  const event = parseEvent(input, createTranscriptHistory(input, receivesBatchEnd));
  return event && formatOutput(input, await handleHookEvent(event, openWorkspace, input.transcript_path));
}

function createTranscriptHistory(input: HookInput, receivesBatchEnd: boolean): ConversationHistory | undefined {
  const { transcript_path: path, agent_id: agentId } = input;
  if (!path) return undefined;
  const importReader = () => import('./transcript-tail.ts');
  const agentPath = agentId ? `${path.slice(0, -'.jsonl'.length)}/subagents/agent-${agentId}.jsonl` : path;
  const isSameBatch = async (earlierCallId: string, callId: string): Promise<boolean> =>
    (await import('./transcript-batch.ts')).isSameBatch(agentPath, earlierCallId, callId);
  return {
    isSameBatch: receivesBatchEnd ? undefined : isSameBatch,
    readPreviousReply: async () => (await importReader()).readPreviousReply(path),
    readSubagentTask: async () => (await importReader()).readSubagentTask(agentPath),
    scanRewinds: async (position) => (await importReader()).scanRewinds(path, position),
  };
}
