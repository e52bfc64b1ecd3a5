import { appendFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { stringify } from 'yaml';
import { removeDuplicates } from '../src/util/values.ts';
import { type Conversation, spawnClaude, type Turn } from '../test/support/claude.ts';
import { createStandaloneSandbox } from '../test/support/sandbox.ts';
import { createRules, PROMPTS, writeSkills } from './inputs.ts';
import { getDifferences, interleave, type Trial } from './measure.ts';
import type { Mode } from './modes.ts';

export interface TurnCase {
  label: string;
  ruleCount: number;
  prompts: string[];
  rounds: number;
  /** The number of turns after which the conversation is cleared, because a long history slows every turn. */
  turnsPerConversation: number;
  /** The number of Read calls in a turn, each in a reply of its own. */
  readCount?: number;
  /** What happens before each prompt. */
  precondition?: 'rule-edit' | 'start';
}

/** Claude Code stays busy for a moment after a turn, which must not count toward another mode's time. */
const IDLE_DELAY_MS = 15;
/** Less than a person needs to type the first prompt. */
const STARTUP_DELAY_MS = 400;

/** For each mode, the milliseconds that it adds to a turn of the real Claude Code in each round. */
export async function measureTurnOverhead(modes: Mode[], turnCase: TurnCase): Promise<Map<Mode, number[]>> {
  await using cleanup = new AsyncDisposableStack();
  const allModes = removeDuplicates([...modes.flatMap(({ baseline }) => baseline ?? []), ...modes]);
  const trials = await Promise.all(allModes.map((mode) => createTrial(mode, turnCase, cleanup)));
  const times = await interleave(trials, turnCase.rounds, turnCase.precondition === 'start' ? 1 : 5);
  const timesByMode = new Map<Mode | undefined, number[]>(allModes.map((mode, index) => [mode, times[index] ?? []]));
  const getTimes = (mode?: Mode): number[] => timesByMode.get(mode) ?? [];
  return new Map(modes.map((mode) => [mode, getDifferences(getTimes(mode), getTimes(mode.baseline))]));
}

async function createTrial(mode: Mode, turnCase: TurnCase, cleanup: AsyncDisposableStack): Promise<Trial> {
  const { ruleCount, prompts, turnsPerConversation, readCount = 0, precondition } = turnCase;
  const sandbox = createStandaloneSandbox();
  const ruleFile = sandbox.writeRules(stringify({ skills: createRules(ruleCount) }));
  writeSkills(sandbox, 50);
  const setup = await mode.install(sandbox, ruleCount);
  let conversation: Conversation | undefined;
  cleanup.defer(sandbox.remove);
  cleanup.defer(() => conversation?.end());

  async function prepareConversation(round: number): Promise<Conversation> {
    if (precondition === 'start') {
      await conversation?.end();
      conversation = await spawnClaude(sandbox, setup);
      // The reply shows that the start is complete. No prompt hook runs for this command.
      await conversation.sendPrompt('/clear');
      return setTimeout(STARTUP_DELAY_MS, conversation);
    }
    conversation ??= await spawnClaude(sandbox, setup);
    if (round % turnsPerConversation === 0)
      for (const prompt of ['/clear', 'hello']) await conversation.sendPrompt(prompt);
    if (precondition === 'rule-edit') appendFileSync(ruleFile, '#\n');
    return setTimeout(IDLE_DELAY_MS, conversation);
  }

  return async (round) => {
    const script = Array.from({ length: readCount }, (_, index) => ({
      tool: 'Read',
      input: { file_path: sandbox.write(`src/${round}-${index}.ts`, 'a') },
    }));
    const { sendPrompt, api } = await prepareConversation(round);
    const start = performance.now();
    const turn = await sendPrompt(prompts[round % prompts.length] ?? '', script);
    const durationMs = performance.now() - start;
    assertExpectedHint(turn, mode, prompts);
    api.requests.length = 0;
    return setTimeout(IDLE_DELAY_MS, durationMs);
  };
}

function assertExpectedHint({ sent }: Turn, { label, baseline }: Mode, prompts: string[]): void {
  const isExpected = baseline !== undefined && prompts !== PROMPTS.silent;
  if (sent.includes('skill="') !== isExpected) throw new Error(`${label}: expected ${isExpected ? 'a' : 'no'} hint`);
}
