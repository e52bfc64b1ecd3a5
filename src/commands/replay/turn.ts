import { getCanonicalName } from '../../engine/candidates.ts';
import type { SkillSelection } from '../../engine/select-skills.ts';
import { getSkillStatistics, type ReplayStatistics, type RetainedPrompt, recordSample } from './statistics.ts';

/** The events from one prompt up to the next prompt that is not queued. The sets hold canonical skill names. */
export interface Turn {
  id: string;
  /** The latest prompt. Undefined in a turn that is not counted: an automated one, or one that a fork copied. */
  prompt?: RetainedPrompt;
  /** Skills whose current rule matches. */
  matchedSkills: Set<string>;
  /** Skills that `auto` would suggest. */
  suggestedSkills: Set<string>;
  /** Skills that are in the hook's recorded output. */
  hintedSkills: Set<string>;
  /** The subset of `hintedSkills` that Claude then loaded. */
  loadedHintedSkills: Set<string>;
  /** `pending` after a skill is loaded, and `active` from the model's next message, which may follow that skill. */
  skillContext: 'none' | 'pending' | 'active';
  /** The ID of the model's latest message, which has one transcript record for each content block. */
  messageId?: string;
}

export function createTurn(id: string): Turn {
  return {
    id,
    matchedSkills: new Set(),
    suggestedSkills: new Set(),
    hintedSkills: new Set(),
    loadedHintedSkills: new Set(),
    skillContext: 'none',
  };
}

export function recordReply(turn: Turn, messageId: string | undefined): void {
  const isNewMessage = messageId === undefined || messageId !== turn.messageId;
  if (isNewMessage && turn.skillContext === 'pending') turn.skillContext = 'active';
  turn.messageId = messageId;
}

/** Records what the current rules decide for one skill on the turn's prompt. */
export function recordSelection(statistics: ReplayStatistics, turn: Turn, selection: SkillSelection): void {
  const { prompt } = turn;
  if (!prompt) return;
  const { rule, skipReason, evidence } = selection;
  const name = getCanonicalName(selection);
  if (!rule) {
    if (skipReason) return;
    turn.suggestedSkills.add(name);
    recordSample(getSkillStatistics(statistics, name).auto, prompt.text);
    return;
  }
  turn.matchedSkills.add(name);
  if (skipReason === 'already-fired' || prompt.coveredSkills.includes(name)) return;
  prompt.coveredSkills.push(name);
  const skill = getSkillStatistics(statistics, name);
  if (skipReason === 'group' || skipReason === 'limit') skill.crowdedOut++;
  else if (skipReason !== 'discussed' && skipReason !== 'declined')
    recordSample(skill.fires, prompt.text, evidence[0]?.start);
  if (skipReason === 'loaded' || skipReason === 'ignored') skill.fires.repeats++;
}

/** Records that the transcript has hook output for the skill `name`. Counts at most once per turn. */
export function recordHint(statistics: ReplayStatistics, { prompt, hintedSkills }: Turn, name: string): void {
  if (!prompt || hintedSkills.has(name)) return;
  hintedSkills.add(name);
  getSkillStatistics(statistics, name).named.count++;
}

/** Records that Claude loaded the skill `name`. That is a miss if `canBeMiss` is true and no rule matched. */
export function recordLoad(statistics: ReplayStatistics, turn: Turn, name: string, canBeMiss: boolean): void {
  const { prompt } = turn;
  if (!prompt) return;
  const skill = getSkillStatistics(statistics, name);
  if (turn.hintedSkills.has(name) && !turn.loadedHintedSkills.has(name)) {
    turn.loadedHintedSkills.add(name);
    skill.named.loaded++;
  }
  if (turn.suggestedSkills.has(name)) {
    turn.suggestedSkills.delete(name);
    skill.auto.loaded++;
  }
  if (!canBeMiss || turn.matchedSkills.has(name)) {
    prompt.coveredSkills.push(name);
  } else if (!prompt.missedSkills.includes(name)) {
    prompt.missedSkills.push(name);
    recordSample(skill.misses, prompt.text);
  }
}
