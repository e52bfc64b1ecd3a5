import { hashString } from '../util/strings.ts';
import type { LifecycleEvent, PromptEvent } from './event.ts';
import type { RewindScan } from './history.ts';

/** The state of one conversation. It is plain JSON, and holds hashes instead of text that the user typed. */
export interface ConversationState {
  agents: AgentState[];
  turn: TurnState;
  /** For each skill, on how many consecutive prompts it has been selected. */
  consecutiveHintCounts: [name: string, count: number][];
  shownNoticeHashes: string[];
  /** The latest events that were handled, so that a second installation ignores them. */
  handledEventKeys: string[];
  /** Where the last scan for rewinds ended. */
  rewindScanPosition?: number;
}

export interface AgentState {
  id: string;
  loadedSkills: LoadedSkill[];
  /** The skills whose instructions are in a tool result of the current batch, which the model has not seen yet. */
  pendingPreloads: LoadedSkill[];
  /** The triggers on tool calls that have fired. Each fires once. */
  firedTriggerIds: string[];
  /** The skills for which calls of the current batch are denied. */
  pendingDenials: string[];
  /** A tool call of the batch that `pendingPreloads` and `pendingDenials` belong to. Undefined if both are empty. */
  pendingCallId?: string;
  /** The skills for which an earlier batch was denied. */
  completedDenials: string[];
}

interface LoadedSkill {
  nameHash: string;
  turnId?: string;
}

export interface TurnState {
  id?: string;
  enabledTriggerIds: string[];
  disabledTriggerIds: string[];
  /** The triggers whose text conditions matched the task of a subagent. */
  subagentTriggerIds: string[];
  /** The names of the rules whose skills the user declined. */
  declinedSkills: string[];
  /** The files that match a glob and that the model accessed in this turn, and in the previous one. */
  accessedFiles: string[];
  previousAccessedFiles: string[];
}

const MAX_AGENT_COUNT = 100;

export function createEmptyState(): ConversationState {
  return {
    agents: [],
    turn: createEmptyTurn(),
    consecutiveHintCounts: [],
    shownNoticeHashes: [],
    handledEventKeys: [],
  };
}

export function createEmptyTurn(): TurnState {
  return {
    enabledTriggerIds: [],
    disabledTriggerIds: [],
    subagentTriggerIds: [],
    declinedSkills: [],
    accessedFiles: [],
    previousAccessedFiles: [],
  };
}

export function getAgentState(state: ConversationState, id: string): AgentState {
  const agent = state.agents.find((candidate) => candidate.id === id);
  return (
    agent ?? {
      id,
      loadedSkills: [],
      pendingPreloads: [],
      firedTriggerIds: [],
      pendingDenials: [],
      completedDenials: [],
    }
  );
}

/** An agent with empty state is not added. Past `MAX_AGENT_COUNT`, the oldest subagents are evicted. */
export function setAgentState(state: ConversationState, agent: AgentState): ConversationState {
  const index = state.agents.findIndex(({ id }) => id === agent.id);
  if (index >= 0) return { ...state, agents: state.agents.with(index, agent) };
  if (hasOnlyEmptyLists(agent)) return state;
  const retained = state.agents.filter(({ id }, position, all) => id === '' || position > all.length - MAX_AGENT_COUNT);
  return { ...state, agents: [...retained, agent] };
}

export function hasOnlyEmptyLists(value: AgentState | TurnState): boolean {
  return Object.values(value).every((field) => !Array.isArray(field) || field.length === 0);
}

/** Whether the prompt was queued into the current turn. */
export function isQueued({ turn }: ConversationState, event: PromptEvent): boolean {
  return event.turnId !== undefined && event.turnId === turn.id;
}

export function includesSkill(skills: LoadedSkill[], names: string[]): boolean {
  return skills.length > 0 && names.map(hashString).some((hash) => skills.some(({ nameHash }) => nameHash === hash));
}

/** `list` selects whether the model has the skill's text now, or will have it after the current batch. */
export function markSkillLoaded(
  agent: AgentState,
  name: string,
  turnId: string | undefined,
  list: 'loadedSkills' | 'pendingPreloads' = 'loadedSkills',
): AgentState {
  const nameHash = hashString(name.trim().replace(/^\//, ''));
  // A rewind can remove one load and keep another, so each turn has its own entry.
  if (agent[list].some((skill) => skill.nameHash === nameHash && skill.turnId === turnId)) return agent;
  return { ...agent, [list]: [...agent[list], { nameHash, turnId }] };
}

export function endBatch(agent: AgentState): AgentState {
  return {
    ...agent,
    loadedSkills: [...agent.loadedSkills, ...agent.pendingPreloads],
    pendingPreloads: [],
    pendingDenials: [],
    pendingCallId: undefined,
    completedDenials: [...agent.completedDenials, ...agent.pendingDenials],
  };
}

/** Unloads the main agent's skills from the removed turns. If there are any, hints and denials can occur again. */
export function applyRewinds(state: ConversationState, { removedTurnIds, position }: RewindScan): ConversationState {
  const agent = getAgentState(state, '');
  const loadedSkills = agent.loadedSkills.filter(({ turnId }) => !turnId || !removedTurnIds.includes(turnId));
  const scannedState = { ...state, rewindScanPosition: position };
  if (loadedSkills.length === agent.loadedSkills.length) return scannedState;
  return setAgentState(
    { ...scannedState, consecutiveHintCounts: [] },
    { ...agent, loadedSkills, firedTriggerIds: [], completedDenials: [] },
  );
}

export function applyLifecycleEvent(state: ConversationState, event: LifecycleEvent): ConversationState {
  const agent = getAgentState(state, event.agentId);
  switch (event.type) {
    case 'loaded':
      return setAgentState(state, markSkillLoaded(agent, event.skill, event.turnId));
    case 'batch-ended':
      return setAgentState(state, endBatch(agent));
    case 'compacted':
      // Compaction removes skills and hints from the model's context. Notices to the user stay shown.
      return {
        ...state,
        agents: state.agents.filter((other) => other !== agent),
        consecutiveHintCounts: event.agentId ? state.consecutiveHintCounts : [],
      };
  }
}
