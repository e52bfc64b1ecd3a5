import type { ConversationHistory } from '../../../conversation/history.ts';
import { recoverWith } from '../../../platform/debug-log.ts';
import { toList, toRecord } from '../../../util/values.ts';
import { type Host, selectAgent } from './api.ts';

/** The host rolls the state back on a rewind, so there is no `scanRewinds`. */
export function createHostHistory($: Host, agentId: string): ConversationHistory {
  return {
    readPreviousReply: () => readPreviousReply($),
    readSubagentTask: () => readSubagentTask($, agentId),
    isSameBatch: (...callIds) => isSameBatch($, agentId, callIds),
  };
}

async function readPreviousReply($: Host): Promise<string | undefined> {
  const messages = await $.session.messages({ last: 4 }).catch(recoverWith([], 'read the previous reply'));
  return Array.isArray(messages) ? messages.findLast(({ role }) => role === 'assistant')?.text : undefined;
}

async function readSubagentTask($: Host, agentId: string): Promise<string | undefined> {
  const messages = await $.session.messages({ agentId }).catch(recoverWith([], "read a subagent's task"));
  return Array.isArray(messages) ? messages.find(({ role }) => role === 'user')?.text : undefined;
}

/** Hooking `turn.step` would mark the end of a batch, but it adds 3 ms to every model request. */
async function isSameBatch($: Host, agentId: string, callIds: string[]): Promise<boolean> {
  // The host extends this range back to the prompt that started the turn.
  const messages = await $.session.messages({ ...selectAgent(agentId), as: 'api', last: 2 });
  return toList<unknown>(messages).some((message) => {
    const blockIds = toList(toRecord(message).content).map((block) => toRecord(block).id);
    return callIds.every((callId) => blockIds.includes(callId));
  });
}
