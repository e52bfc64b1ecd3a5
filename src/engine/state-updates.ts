import type { PromptEvent, ToolEvent, TriggerEvent } from '../conversation/event.ts';
import {
  type AgentState,
  type ConversationState,
  createEmptyTurn,
  endBatch,
  getAgentState,
  hasOnlyEmptyLists,
  isQueued,
  markSkillLoaded,
  setAgentState,
  type TurnState,
} from '../conversation/state.ts';
import type { TurnConditions } from '../matching/match-context.ts';
import { hasToolCondition } from '../rules/rule.ts';
import { removeDuplicates } from '../util/values.ts';
import type { Candidate } from './candidates.ts';
import type { SkillLoad } from './detect-skill-load.ts';
import type { SkillSelection } from './select-skills.ts';

const MAX_ACCESSED_FILE_COUNT = 200;

/** What a prompt contributes to the state of its turn. */
export interface TurnUpdate extends TurnConditions {
  declinedSkills: string[];
  /** The conditions of the previous turn still apply. */
  continuesTurn: boolean;
}

/** Starts a turn, or merges a queued prompt or a subagent's task into the current one. */
export function recordPrompt(
  state: ConversationState,
  event: PromptEvent,
  update: TurnUpdate,
  candidates: Candidate[],
): ConversationState {
  const { turn } = state;
  if (event.agentId) {
    const subagentTriggerIds = removeDuplicates([...turn.subagentTriggerIds, ...update.enabledTriggerIds]);
    return { ...state, turn: { ...turn, subagentTriggerIds } };
  }
  const isSameTurn = isQueued(state, event);
  const inherited = isSameTurn || update.continuesTurn ? turn : createEmptyTurn();
  const requestedSkills = candidates.filter(({ mention }) => mention === 'requested').map(({ name }) => name);
  const stillDeclined = inherited.declinedSkills.filter((name) => !requestedSkills.includes(name));
  const nextTurn: TurnState = {
    ...(isSameTurn ? turn : { ...createEmptyTurn(), previousAccessedFiles: turn.accessedFiles }),
    enabledTriggerIds: removeDuplicates([...inherited.enabledTriggerIds, ...update.enabledTriggerIds]),
    disabledTriggerIds: removeDuplicates([...inherited.disabledTriggerIds, ...update.disabledTriggerIds]),
    declinedSkills: removeDuplicates([...stillDeclined, ...update.declinedSkills]),
  };
  // An empty turn needs no ID, so most prompts write no state.
  nextTurn.id = hasOnlyEmptyLists(nextTurn) ? undefined : event.turnId;
  return setAgentState({ ...state, turn: nextTurn }, endBatch(getAgentState(state, '')));
}

export function recordSkillLoads(state: ConversationState, event: TriggerEvent, loads: SkillLoad[]): ConversationState {
  if (loads.length === 0) return state;
  let agent = getAgentState(state, event.agentId);
  for (const { name } of loads) agent = markSkillLoaded(agent, name, event.turnId);
  return setAgentState(state, agent);
}

export function recordFileAccess(
  state: ConversationState,
  event: ToolEvent,
  path: string | undefined,
): ConversationState {
  if (!path || event.agentId) return state;
  const accessedFiles = removeDuplicates([...state.turn.accessedFiles, path]).slice(-MAX_ACCESSED_FILE_COUNT);
  return { ...state, turn: { ...state.turn, id: event.turnId ?? state.turn.id, accessedFiles } };
}

/** Records the triggers that fired, the denials, the preloaded skills and the hint counts. */
export function recordSelections(
  state: ConversationState,
  event: TriggerEvent,
  selections: SkillSelection[],
  reportsBatchEnd: boolean,
): ConversationState {
  const previousAgent = getAgentState(state, event.agentId);
  const selected = selections.filter(({ skipReason }) => !skipReason);
  const triggers = selected.flatMap(({ matchedTriggers }) => matchedTriggers.map(({ trigger }) => trigger));
  const firedTriggerIds = triggers.filter(hasToolCondition).map(({ id }) => id);
  const deniedNames = selected.filter(({ deniesToolCall }) => deniesToolCall).map(({ name }) => name);
  let agent: AgentState = {
    ...previousAgent,
    firedTriggerIds: removeDuplicates([...previousAgent.firedTriggerIds, ...firedTriggerIds]),
    pendingDenials: removeDuplicates([...previousAgent.pendingDenials, ...deniedNames]),
  };
  for (const { name, isPreloaded } of selected) {
    if (isPreloaded)
      agent = markSkillLoaded(agent, name, event.turnId, event.type === 'tool' ? 'pendingPreloads' : 'loadedSkills');
  }
  if (event.type === 'tool' && agent.pendingDenials.length + agent.pendingPreloads.length > 0) {
    agent.pendingCallId ??= event.callId;
  }
  const nextState = setAgentState(state, reportsBatchEnd ? agent : endBatch(agent));
  if (event.type === 'tool' || event.agentId) return nextState;
  return { ...nextState, consecutiveHintCounts: countHints(state, selections) };
}

/** A skill's count is reset by a prompt that does not match its rule. */
function countHints(state: ConversationState, selections: SkillSelection[]): [string, number][] {
  const previousCounts = new Map(state.consecutiveHintCounts);
  const counts: [string, number][] = [];
  for (const { name, skipReason } of selections) {
    const previousCount = previousCounts.get(name) ?? 0;
    if (!skipReason) counts.push([name, previousCount + 1]);
    else if (skipReason === 'ignored') counts.push([name, previousCount]);
  }
  return counts;
}
