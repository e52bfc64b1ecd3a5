import type { TriggerEvent } from '../conversation/event.ts';
import type { RewindScan } from '../conversation/history.ts';
import {
  type AgentState,
  applyRewinds,
  type ConversationState,
  getAgentState,
  includesSkill,
} from '../conversation/state.ts';
import { formatEvidence } from '../matching/results.ts';
import { formatModelText, type SkillHint } from '../messages/model-text.ts';
import type { RuleOptions } from '../rules/rule.ts';
import { hashString } from '../util/strings.ts';
import { removeDuplicates } from '../util/values.ts';
import type { Candidate } from './candidates.ts';
import type { SkillLoad } from './detect-skill-load.ts';
import type { HostAdapter } from './host-adapter.ts';
import { formatSelectionNotice, formatSkillNotices, limitNotices } from './notices.ts';
import { type SkillSelection, selectSkills } from './select-skills.ts';
import {
  recordFileAccess,
  recordPrompt,
  recordSelections,
  recordSkillLoads,
  type TurnUpdate,
} from './state-updates.ts';

/** The results of all I/O for one event. */
export interface DecisionInput {
  event: TriggerEvent;
  host: Pick<HostAdapter, 'wording' | 'reportsBatchEnd'>;
  options: RuleOptions;
  candidates: Candidate[];
  /** Each is shown to the user once per conversation. */
  notices: string[];
  /** The skills that the event itself loads. */
  skillLoads: SkillLoad[];
  turnUpdate: TurnUpdate;
  /** The tool call's file, if a glob matches it. */
  accessedFile: string | undefined;
  rewindScan?: RewindScan;
}

/** What the host must do. `text` is for the model. */
export type Action = { type: 'none' } | { type: 'add-context'; text: string } | { type: 'deny'; text: string };

export interface Decision {
  action: Action;
  selected: SkillSelection[];
  skipped: SkillSelection[];
  /** For the user. */
  notices: string[];
}

export function createEmptyDecision(notices: string[] = []): Decision {
  return { action: { type: 'none' }, selected: [], skipped: [], notices };
}

/** The decision behind every entry point. It is a pure function. */
export function computeDecision(
  input: DecisionInput,
  previousState: ConversationState,
  { allowDenial = true } = {},
): { nextState: ConversationState; decision: Decision } {
  const { event, host, options, skillLoads, rewindScan } = input;
  const currentState = rewindScan ? applyRewinds(previousState, rewindScan) : previousState;
  const eventState =
    event.type === 'prompt'
      ? recordPrompt(currentState, event, input.turnUpdate, input.candidates)
      : recordFileAccess(currentState, event, input.accessedFile);
  const selections = selectSkills(input.candidates, event, recordSkillLoads(eventState, event, skillLoads), {
    maxSkills: options.maxSkills,
    allowDenial,
  });
  const action = createAction(selections, input, getAgentState(eventState, event.agentId));
  const selected = selections.filter(({ skipReason }) => !skipReason);
  const skipped = selections.filter(({ skipReason }) => skipReason);

  const newNotices = removeDuplicates([...input.notices, ...formatSkillNotices(skipped)]).filter(
    (notice) => !previousState.shownNoticeHashes.includes(hashString(notice)),
  );
  const notices = limitNotices(newNotices);
  if (options.notify && selected.length > 0) notices.unshift(formatSelectionNotice(selected));

  // A denied call reads no SKILL.md.
  const completedLoads = action.type === 'deny' ? [] : skillLoads.filter(({ isPersistent }) => isPersistent);
  const nextState = {
    ...recordSelections(recordSkillLoads(eventState, event, completedLoads), event, selections, host.reportsBatchEnd),
    shownNoticeHashes: [...previousState.shownNoticeHashes, ...newNotices.map(hashString)],
  };
  return { nextState, decision: { action, selected, skipped, notices } };
}

/** Sets `skipReason` on each selection that does not fit into the host's output limit, and `isPreloaded` on the others. */
function createAction(selections: SkillSelection[], input: DecisionInput, agent: AgentState): Action {
  const selected = selections.filter(({ skipReason }) => !skipReason);
  if (selected.length === 0) return { type: 'none' };
  const isDenial = selected.some(({ deniesToolCall }) => deniesToolCall);
  const hints = selected.map((selection) => createHint(selection, input, agent));
  const { text, outcomes } = formatModelText(hints, isDenial ? 'denial' : input.event.type, input.host.wording);
  if (isDenial && !selected.slice(0, outcomes.length).some(({ deniesToolCall }) => deniesToolCall)) {
    // Hints have displaced the denial, so it would name no enforced skill and the retry would be denied too.
    for (const selection of selected) if (!selection.deniesToolCall) selection.skipReason = 'limit';
    return createAction(selections, input, agent);
  }
  for (const [index, selection] of selected.entries()) {
    if (outcomes[index] === undefined) selection.skipReason = 'limit';
    selection.isPreloaded = outcomes[index] === 'preloaded';
  }
  return { type: isDenial ? 'deny' : 'add-context', text };
}

function createHint(selection: SkillSelection, { event, options }: DecisionInput, agent: AgentState): SkillHint {
  const { name, rule, evidence, path, skill, preload } = selection;
  return {
    name,
    evidenceSummary: rule && formatEvidence(evidence),
    message: rule?.message ?? options.message,
    path,
    // A subagent may lack the tool that loads skills.
    isConditional: skill?.isConditional || (event.type === 'prompt' && event.agentId !== ''),
    preload: preload?.type === 'ready' ? preload : undefined,
    isInEarlierResult: includesSkill(agent.pendingPreloads, [name]),
  };
}
