import type { HostEvent, TriggerEvent } from '../conversation/event.ts';
import type { RewindScan } from '../conversation/history.ts';
import {
  type AgentState,
  applyLifecycleEvent,
  applyRewinds,
  type ConversationState,
  getAgentState,
  includesSkill,
} from '../conversation/state.ts';
import type { StateStore } from '../conversation/store.ts';
import { evaluateRules } from '../matching/evaluate-rules.ts';
import type { RuleResult } from '../matching/results.ts';
import { recoverWith } from '../platform/debug-log.ts';
import type { Prompt } from '../prompt/prompt.ts';
import type { Ranking } from '../ranking/rank-skills.ts';
import { applyDecision } from './apply-decision.ts';
import { type Candidate, findCandidates, listSkillNames } from './candidates.ts';
import { createEmptyDecision, type Decision, type DecisionInput } from './compute-decision.ts';
import { detectSkillReads, detectTaskPreloads, detectTypedLoad } from './detect-skill-load.ts';
import { loadCurrentState } from './load-state.ts';
import { logDecision, logEvent } from './log-event.ts';
import { createMatchContext, findAccessedFile } from './match-context.ts';
import { formatRuleNotices, formatTimeoutNotices, takeLimitWarnings } from './notices.ts';
import { readRequest } from './read-request.ts';
import { createScriptReader } from './script-reader.ts';
import { getActiveTriggers } from './select-skills.ts';
import type { Suggestion } from './suggest-skill.ts';
import type { Workspace } from './workspace.ts';

/** The intermediate results that a dry run shows, or why the rules were not evaluated. */
export type Evaluation =
  | { type: 'evaluated'; ruleResults: RuleResult[]; ranking: Ranking | undefined }
  | { type: 'lifecycle-event' | 'no-rule-file' | 'automated-prompt' | 'prompt-too-long' };

export interface EventResult extends Decision {
  evaluation: Evaluation;
  /** The subset of `notices` that reports an exceeded limit. */
  limitNotices: string[];
  /** Why the conversation state could not be stored. */
  persistenceError?: string;
}

const MAX_PROMPT_BYTES = 8 * 1024 * 1024;

/** The entry point of the engine, for every host and command. */
export async function handleEvent(
  event: HostEvent,
  openWorkspace: (event: TriggerEvent) => Promise<Workspace>,
  store: StateStore,
): Promise<EventResult> {
  logEvent(event);
  if (event.type !== 'prompt' && event.type !== 'tool') {
    // The next prompt or tool call that needs the state reports a failure to store it.
    await store
      .updateState(event.conversationId, (state) => [applyLifecycleEvent(state, event), undefined])
      .catch(recoverWith(undefined, 'write conversation state'));
    return createEmptyResult('lifecycle-event');
  }
  const result = await evaluateEvent(event, await openWorkspace(event), store);
  logDecision(result, result.evaluation.type);
  return result;
}

/** Parses the event, evaluates the rules, looks up their skills, and applies the decision. */
async function evaluateEvent(event: TriggerEvent, workspace: Workspace, store: StateStore): Promise<EventResult> {
  const { host, ruleSet } = workspace;
  if (ruleSet.files.length === 0) return createEmptyResult('no-rule-file');
  const sizeNotice = event.type === 'prompt' ? checkPromptSize(event.text) : undefined;
  if (sizeNotice) return createEmptyResult('prompt-too-long', [sizeNotice]);

  if (event.type === 'prompt' && event.isAutomated) return createEmptyResult('automated-prompt');
  const request = event.type === 'prompt' ? await readRequest(event) : undefined;
  if (request?.typedPrompt.isAutomated) return createEmptyResult('automated-prompt');

  const script = event.type === 'tool' ? createScriptReader(event, workspace.project.root) : undefined;
  const state = await loadCurrentState(event, store);
  const context = createMatchContext(workspace, event, state, request?.prompt, script);
  const { ruleResults, turnConditions } = await evaluateRules(ruleSet.rules, context);
  const { candidates, declinedSkills } = await findCandidates(workspace, ruleResults, request);
  const suggestion = event.agentId
    ? undefined
    : await findSuggestion(candidates, workspace, request?.typedPrompt, state);
  candidates.push(...(suggestion?.candidates ?? []));
  const rewindScan = await scanRewinds(event, state, candidates);
  await addPreloads(
    workspace,
    candidates,
    getAgentState(rewindScan ? applyRewinds(state, rewindScan) : state, event.agentId),
  );

  const accessedFile = event.type === 'tool' ? await findAccessedFile(context, ruleSet.rules) : undefined;
  const skillLoads =
    event.type === 'tool'
      ? [...(await detectSkillReads(workspace, event, script)), ...(await detectTaskPreloads(event, candidates))]
      : await detectTypedLoad(workspace, event.agentId ? undefined : request?.typedPrompt.command);
  const limitNotices = [...formatTimeoutNotices(context.searcher.timedOutPatterns), ...takeLimitWarnings(workspace)];
  const input: DecisionInput = {
    event,
    host,
    options: ruleSet.options,
    candidates,
    notices: [...formatRuleNotices(ruleSet), ...limitNotices],
    skillLoads,
    turnUpdate: { ...turnConditions, declinedSkills, continuesTurn: request?.isAffirmative ?? false },
    accessedFile,
    rewindScan,
  };
  const decision = await applyDecision(input, state, store);
  return { ...decision, evaluation: { type: 'evaluated', ruleResults, ranking: suggestion?.ranking }, limitNotices };
}

/** `auto` runs only if no rule fires and the prompt invokes no skill. Its code is not loaded otherwise. */
async function findSuggestion(
  candidates: Candidate[],
  workspace: Workspace,
  prompt: Prompt | undefined,
  state: ConversationState,
): Promise<Suggestion | undefined> {
  if (!workspace.ruleSet.options.auto || !prompt || prompt.command) return undefined;
  const agent = getAgentState(state, '');
  if (candidates.some((candidate) => candidate.directEvidence || getActiveTriggers(candidate, agent).length > 0))
    return undefined;
  const { suggestSkill } = await import('./suggest-skill.ts');
  return suggestSkill(workspace, prompt);
}

/** A rewind matters only if it may have removed the skill of one of `candidates` from the main agent's context. */
async function scanRewinds(
  event: TriggerEvent,
  state: ConversationState,
  candidates: Candidate[],
): Promise<RewindScan | undefined> {
  const { loadedSkills } = getAgentState(state, '');
  if (event.agentId || !candidates.some((candidate) => includesSkill(loadedSkills, listSkillNames(candidate))))
    return undefined;
  return event.history?.scanRewinds?.(state.rewindScanPosition ?? 0);
}

/** Sets `preload` on each candidate that has that rule key and that `agent` may load. */
async function addPreloads(workspace: Workspace, candidates: Candidate[], agent: AgentState): Promise<void> {
  for (const candidate of candidates) {
    const { rule, skill } = candidate;
    if (!rule?.preload || !skill || skill.blockReason || includesSkill(agent.loadedSkills, listSkillNames(candidate)))
      continue;
    const { preparePreload } = await import('./prepare-preload.ts');
    candidate.preload = await preparePreload(workspace, skill);
  }
}

/** Returns a notice if `text` exceeds the limit. A UTF-16 code unit is at most three bytes of UTF-8. */
function checkPromptSize(text: string): string | undefined {
  const byteCount = text.length * 3 > MAX_PROMPT_BYTES ? new TextEncoder().encode(text).length : 0;
  if (byteCount <= MAX_PROMPT_BYTES) return undefined;
  return `the prompt is ${byteCount} bytes; the maximum is ${MAX_PROMPT_BYTES} (8 MB), so no rule was evaluated`;
}

function createEmptyResult(type: Exclude<Evaluation['type'], 'evaluated'>, limitNotices: string[] = []): EventResult {
  return { ...createEmptyDecision(limitNotices), evaluation: { type }, limitNotices };
}
