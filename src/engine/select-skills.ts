import type { TriggerEvent } from '../conversation/event.ts';
import { type AgentState, type ConversationState, getAgentState, includesSkill } from '../conversation/state.ts';
import type { Evidence, TriggerMatch } from '../matching/results.ts';
import type { UnavailableReason } from '../skills/skill.ts';
import { type Candidate, getCanonicalName, listSkillNames } from './candidates.ts';

export type SkipReason =
  | UnavailableReason
  | 'discussed'
  | 'declined'
  | 'already-fired'
  | 'group'
  | 'duplicate'
  | 'loaded'
  | 'ignored'
  | 'limit';

export interface SkillSelection extends Candidate {
  /** Empty if every matching trigger has already fired. */
  evidence: Evidence[];
  deniesToolCall: boolean;
  /** The text for the model contains the skill's instructions. */
  isPreloaded?: boolean;
  /** Undefined if the skill is selected. */
  skipReason?: SkipReason;
  /** The name of the best match in the rule's `group`. */
  groupWinner?: string;
}

/** After this many consecutive prompts on which the model ignored a hint, the hint is not repeated. */
const MAX_CONSECUTIVE_HINTS = 3;

/** Sorts `candidates` by rank, and sets `skipReason` on each that is not selected. */
export function selectSkills(
  candidates: Candidate[],
  event: TriggerEvent,
  state: ConversationState,
  { maxSkills, allowDenial }: { maxSkills: number; allowDenial: boolean },
): SkillSelection[] {
  const agent = getAgentState(state, event.agentId);
  const hintCounts = new Map(event.type === 'prompt' && !event.agentId ? state.consecutiveHintCounts : []);
  const isDeniable = allowDenial && event.type === 'tool' && !event.hasRun;
  const selections = candidates.map((candidate) => createSelection(candidate, agent, isDeniable)).sort(compareRank);

  const getRemaining = (): SkillSelection[] => selections.filter(({ skipReason }) => !skipReason);
  // The model has not seen a pending preload yet, so `enforce` still denies the other calls of that batch.
  const isLoaded = (selection: SkillSelection): boolean =>
    includesSkill(agent.loadedSkills, listSkillNames(selection)) ||
    (!selection.deniesToolCall && includesSkill(agent.pendingPreloads, listSkillNames(selection)));
  function skipWhere(reason: SkipReason, predicate: (selection: SkillSelection) => boolean): void {
    for (const selection of getRemaining().filter(predicate)) selection.skipReason = reason;
  }

  skipWhere('discussed', ({ mention }) => mention === 'discussed');
  skipWhere('declined', ({ name, mention }) => mention === 'declined' || state.turn.declinedSkills.includes(name));
  for (const selection of getRemaining()) {
    if (!isLoaded(selection)) selection.skipReason = selection.skill ? selection.skill.blockReason : 'missing';
  }

  // A trigger that has already fired still wins its group, or the next prompt would select the second-best match.
  // It loses only to a match in the prompt's text.
  const promptMatches = getRemaining().filter(({ evidence }) => hasPromptEvidence(evidence));
  const promptGroups = new Set(promptMatches.map(({ rule }) => rule?.group));
  skipWhere('already-fired', (selection) => {
    const group = selection.rule?.group;
    return hasAlreadyFired(selection) && (!group || promptGroups.has(group));
  });

  const bestBySkill = getFirstByKey(sortDenialsFirst(getRemaining()), getCanonicalName);
  skipWhere('duplicate', (selection) => bestBySkill.get(getCanonicalName(selection)) !== selection);

  const bestByGroup = getFirstByKey(getRemaining(), ({ rule }) => rule?.group);
  for (const selection of getRemaining()) {
    if (selection.rule?.group) selection.groupWinner = bestByGroup.get(selection.rule.group)?.name;
  }
  skipWhere('group', ({ name, groupWinner = name, mention }) => groupWinner !== name && mention !== 'requested');

  skipWhere('loaded', isLoaded);
  skipWhere('already-fired', hasAlreadyFired);
  skipWhere(
    'ignored',
    ({ name, mention }) => (hintCounts.get(name) ?? 0) >= MAX_CONSECUTIVE_HINTS && mention !== 'requested',
  );
  for (const selection of sortDenialsFirst(getRemaining()).slice(maxSkills)) selection.skipReason = 'limit';
  return selections;
}

/** A trigger fires on each match in the prompt's text, but only once on context files and tool calls. */
export function getActiveTriggers({ matchedTriggers }: Candidate, { firedTriggerIds }: AgentState): TriggerMatch[] {
  return matchedTriggers.filter(
    ({ trigger, evidence }) => hasPromptEvidence(evidence) || !firedTriggerIds.includes(trigger.id),
  );
}

function createSelection(candidate: Candidate, agent: AgentState, isDeniable: boolean): SkillSelection {
  const isEnforced =
    isDeniable && Boolean(candidate.rule?.enforce) && candidate.matchedTriggers.some((match) => match.isDeniable);
  const deniesToolCall = isEnforced && !agent.completedDenials.includes(candidate.name);
  const matches = deniesToolCall ? candidate.matchedTriggers : getActiveTriggers(candidate, agent);
  return { ...candidate, deniesToolCall, evidence: [...(candidate.directEvidence ?? []), ...collectEvidence(matches)] };
}

/** Two keywords that match at one offset, such as `test` and `tests`, count once. */
function collectEvidence(matches: TriggerMatch[]): Evidence[] {
  const items = matches.flatMap(({ evidence }) => evidence);
  return [...getFirstByKey(items, ({ start, text }) => start ?? text).values()];
}

function compareRank(a: SkillSelection, b: SkillSelection): number {
  return (
    Number(b.mention === 'requested') - Number(a.mention === 'requested') ||
    (b.rule?.priority ?? 0) - (a.rule?.priority ?? 0) ||
    Number(b.deniesToolCall) - Number(a.deniesToolCall) ||
    collectEvidence(b.matchedTriggers).length - collectEvidence(a.matchedTriggers).length
  );
}

/** A denial happens only once, so a hint must not displace it. */
function sortDenialsFirst(selections: SkillSelection[]): SkillSelection[] {
  return selections.toSorted((a, b) => Number(b.deniesToolCall) - Number(a.deniesToolCall));
}

function getFirstByKey<T, K>(items: T[], getKey: (item: T) => K): Map<K, T> {
  const firstItems = new Map<K, T>();
  for (const item of items) firstItems.getOrInsert(getKey(item), item);
  return firstItems;
}

function hasPromptEvidence(evidence: Evidence[]): boolean {
  return evidence.some(({ start, inPreviousReply }) => start !== undefined || inPreviousReply);
}

function hasAlreadyFired({ rule, evidence }: SkillSelection): boolean {
  return rule !== undefined && evidence.length === 0;
}
