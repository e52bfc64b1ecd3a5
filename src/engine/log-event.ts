import type { HostEvent } from '../conversation/event.ts';
import { formatEvidence } from '../matching/results.ts';
import { logDebug } from '../platform/debug-log.ts';
import type { Decision } from './compute-decision.ts';

/** Logs the event's IDs and sizes. A prompt or a command may hold a secret, so only its length is logged. */
export function logEvent(event: HostEvent): void {
  logDebug('event', () => {
    const { type, conversationId, agentId } = event;
    const common = { type, conversationId, agentId };
    if (event.type === 'prompt') return { ...common, turnId: event.turnId, promptLength: event.text.length };
    if (event.type === 'tool')
      return { ...common, callId: event.callId, tool: event.toolName, scriptLength: event.script?.text.length };
    return event.type === 'loaded' ? { ...common, skill: event.skill } : common;
  });
}

export function logDecision({ action, selected, skipped, notices }: Decision, evaluation: string): void {
  logDebug('decision', () => ({
    evaluation,
    action: action.type,
    selected: selected.map(({ name, evidence }) => ({ name, evidence: formatEvidence(evidence) })),
    skipped: skipped.map(({ name, skipReason }) => ({ name, reason: skipReason })),
    notices,
  }));
}
