import type { EventSource } from '../../conversation/event.ts';
import { getCanonicalName } from '../../engine/candidates.ts';
import { detectSkillReads } from '../../engine/detect-skill-load.ts';
import { createScriptReader } from '../../engine/script-reader.ts';
import type { Workspace } from '../../engine/workspace.ts';
import { parseEvent } from '../../hosts/claude/protocol.ts';
import type { TranscriptEvent } from '../../hosts/claude/transcripts/parse-records.ts';
import { extractPreloadedSkillNames } from '../../messages/model-text.ts';
import { parsePrompt } from '../../prompt/prompt.ts';
import { findSkillMention } from '../../prompt/skill-mentions.ts';
import type { Skill } from '../../skills/skill.ts';
import { CONVERSATION_ID, type SimulatedConversation } from './conversation.ts';
import { getSkillStatistics, type ReplayStatistics, recordPrompt } from './statistics.ts';
import { recordHint, recordLoad, recordSelection, type Turn } from './turn.ts';

/** The values that all conversations share. */
export interface ReplayEnvironment {
  workspace: Workspace;
  statistics: ReplayStatistics;
  hasToolTriggers: boolean;
  findSkill(name: string): Promise<Skill | undefined>;
  extractSkillNames(text: string): string[];
  /** Returns false if the prompt `id` was seen before. */
  addPromptId(id: string): boolean;
}

/** Where an event occurs. */
export interface ReplayPosition extends ReplayEnvironment {
  conversation: SimulatedConversation;
  turn: Turn;
  cwd: string;
}

export function createEventSource({ cwd, turn }: ReplayPosition): EventSource {
  return { conversationId: CONVERSATION_ID, agentId: '', cwd, turnId: turn.id };
}

export async function replayPrompt(
  position: ReplayPosition,
  { text, id }: TranscriptEvent & { type: 'prompt' },
): Promise<void> {
  const { conversation, turn, statistics } = position;
  // A prompt that a fork copied is not counted again, but is dispatched because it affects the conversation state.
  const result = await conversation.dispatchEvent({ ...createEventSource(position), type: 'prompt', text });
  // Only a wrapper's leading block can precede a `/name`, so the start of any other prompt is enough.
  const { isAutomated, command } = parsePrompt(/^\s*</.test(text) ? text : text.slice(0, 300));
  if (isAutomated) return;
  const typedSkill = command ? await position.findSkill(command) : undefined;
  turn.skillContext = 'none';
  if (typedSkill) addToContext(position, typedSkill.name, typedSkill);
  if (id !== undefined && !position.addPromptId(id)) {
    turn.prompt = undefined;
    return;
  }
  turn.prompt = { text, coveredSkills: typedSkill ? [typedSkill.name] : [], missedSkills: [] };
  recordPrompt(statistics, turn.prompt);
  if (typedSkill) getSkillStatistics(statistics, typedSkill.name).typed++;
  for (const selection of [...result.selected, ...result.skipped]) {
    if (getCanonicalName(selection) !== typedSkill?.name) recordSelection(statistics, turn, selection);
  }
}

export async function replayToolCall(
  position: ReplayPosition,
  { name, input }: TranscriptEvent & { type: 'toolCall' },
): Promise<void> {
  const { workspace, conversation, turn, statistics, cwd } = position;
  const hookInput = { hook_event_name: 'PreToolUse', session_id: CONVERSATION_ID, cwd };
  const event = parseEvent({ ...hookInput, tool_name: name, tool_input: input });
  if (event?.type !== 'tool') return;
  if (position.hasToolTriggers) {
    // The recorded call did run, so it is never denied.
    const { selected, skipped } = await conversation.dispatchEvent({ ...event, turnId: turn.id, hasRun: true });
    for (const selection of [...selected, ...skipped]) turn.matchedSkills.add(getCanonicalName(selection));
    for (const selection of turn.prompt ? selected : []) {
      getSkillStatistics(statistics, getCanonicalName(selection)).toolCalls++;
    }
  }
  for (const load of await detectSkillReads(workspace, event, createScriptReader(event, workspace.project.root))) {
    // The model also reads a SKILL.md to explain or edit it.
    const mention = turn.prompt && findSkillMention(parsePrompt(turn.prompt.text), load.name);
    await replaySkillLoad(position, load.name, { canBeMiss: mention?.kind !== 'discussed' });
  }
}

export async function replayHookOutput(position: ReplayPosition, text: string): Promise<void> {
  const preloadedNames = extractPreloadedSkillNames(text);
  for (const name of [...position.extractSkillNames(text), ...preloadedNames]) {
    recordHint(position.statistics, position.turn, (await position.findSkill(name))?.name ?? name);
  }
  for (const name of preloadedNames) await replaySkillLoad(position, name, { canBeMiss: false });
}

export async function replaySkillLoad(
  position: ReplayPosition,
  nameOrAlias: string,
  { canBeMiss = true } = {},
): Promise<void> {
  const { conversation, turn, statistics } = position;
  const skill = await position.findSkill(nameOrAlias);
  const name = skill?.name ?? nameOrAlias;
  const isNewLoad = !conversation.context.loadedSkills.has(name);
  recordLoad(statistics, turn, name, canBeMiss && isNewLoad && turn.skillContext !== 'active');
  if (!addToContext(position, name, skill)) return;
  await conversation.dispatchEvent({ ...createEventSource(position), type: 'loaded', skill: nameOrAlias });
}

/** Returns false for a skill that runs in a fork, whose text does not enter the conversation. */
function addToContext({ conversation, turn }: ReplayPosition, name: string, skill: Skill | undefined): boolean {
  if (skill?.runsInFork) return false;
  conversation.context.loadedSkills.add(name);
  if (turn.skillContext === 'none') turn.skillContext = 'pending';
  return true;
}
