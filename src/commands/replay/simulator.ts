import type { Workspace } from '../../engine/workspace.ts';
import type { TranscriptEvent } from '../../hosts/claude/transcripts/parse-records.ts';
import { hasToolCondition } from '../../rules/rule.ts';
import { memoize } from '../../util/values.ts';
import { createBloomFilter } from './bloom-filter.ts';
import { createSimulatedConversation } from './conversation.ts';
import { createSkillNameExtractor } from './extract-skill-names.ts';
import {
  createEventSource,
  type ReplayEnvironment,
  replayHookOutput,
  replayPrompt,
  replaySkillLoad,
  replayToolCall,
} from './replay-events.ts';
import type { ReplayStatistics } from './statistics.ts';
import { createTurn, recordReply, type Turn } from './turn.ts';

interface ConversationReplayer {
  replayEvent(event: TranscriptEvent, cwd: string): Promise<void>;
  /** Restores the state that preceded the prompt `promptId`. The statistics keep the removed turns. */
  rewindTo(promptId: string): Promise<void>;
}

/**
 * Returns a function that starts a simulated conversation. The conversation passes each transcript event to the
 * engine, and records the result in `statistics`.
 */
export function createSimulator(workspace: Workspace, statistics: ReplayStatistics): () => ConversationReplayer {
  const environment: ReplayEnvironment = {
    workspace,
    statistics,
    hasToolTriggers: workspace.ruleSet.rules.some(({ triggers }) => triggers.some(hasToolCondition)),
    findSkill: memoize((name: string) => workspace.getCatalog().findSkill(name)),
    extractSkillNames: createSkillNameExtractor(workspace.ruleSet),
    addPromptId: createBloomFilter().addIfAbsent,
  };
  let turnCount = 0;
  function startTurn(): Turn {
    turnCount++;
    return createTurn(String(turnCount));
  }

  return () => {
    const conversation = createSimulatedConversation(workspace);
    const position = { ...environment, conversation, turn: startTurn(), cwd: '' };

    async function replayEvent(event: TranscriptEvent, cwd: string): Promise<void> {
      if (event.type === 'automatedTurn' || (event.type === 'prompt' && !event.isQueued)) position.turn = startTurn();
      position.cwd = cwd;
      switch (event.type) {
        case 'prompt':
          if (event.id) await conversation.saveCheckpoint(event.id);
          await replayPrompt(position, event);
          break;
        case 'reply':
          conversation.context.previousReply = event.text;
          recordReply(position.turn, event.messageId);
          break;
        case 'toolCall':
          await replayToolCall(position, event);
          break;
        case 'hookOutput':
          await replayHookOutput(position, event.text);
          break;
        case 'skillLoad':
          await replaySkillLoad(position, event.skill.replace(/^\//, ''));
          break;
        case 'compaction':
          conversation.context.loadedSkills.clear();
          await conversation.dispatchEvent({ ...createEventSource(position), type: 'compacted' });
          break;
      }
    }
    return { replayEvent, rewindTo: conversation.restoreCheckpoint };
  };
}
