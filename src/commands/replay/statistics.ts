import type { UnavailableReason } from '../../skills/skill.ts';
import { truncateText } from '../../util/strings.ts';

/** A number of prompts, with excerpts of the first few. */
export interface SampledCount {
  count: number;
  samples: string[];
}

/** `replay --json` prints this object, so its keys are public. */
export interface SkillStatistics {
  name: string;
  hasRule: boolean;
  unavailable?: UnavailableReason;
  /** Prompts that the rule matches. On `repeats` of them the hint is suppressed: the skill is loaded or was ignored. */
  fires: SampledCount & { repeats: number };
  /** Tool calls on which the rule would produce a hint. */
  toolCalls: number;
  /** Prompts that the rule matches, but on which its `group` or `maxSkills` excludes the skill. */
  crowdedOut: number;
  /** Prompts that no rule for the skill matches, but after which Claude loaded it. */
  misses: SampledCount;
  /** Prompts in which the user typed `/name`. */
  typed: number;
  /** Turns with a recorded hint for the skill. In `loaded` of them, Claude then loaded it. */
  named: { count: number; loaded: number };
  /** Prompts on which `auto` would suggest the skill. After `loaded` of them, Claude loaded it. */
  auto: SampledCount & { loaded: number };
}

/** A prompt that is retained in memory to evaluate proposed keywords. */
export interface RetainedPrompt {
  text: string;
  /** Skills that already match or are loaded, so that a new keyword would have no effect on this prompt. */
  coveredSkills: string[];
  missedSkills: string[];
}

export interface ReplayStatistics {
  promptCount: number;
  skills: Map<string, SkillStatistics>;
  /** The first prompts that were read, up to `MAX_RETAINED_PROMPTS` and `MAX_RETAINED_LENGTH`. */
  retainedPrompts: RetainedPrompt[];
  retainedLength: number;
}

const MAX_SAMPLES = 3;
const SAMPLE_LENGTH = 120;
const LEADING_CONTEXT_LENGTH = 40;
const MAX_RETAINED_PROMPTS = 20_000;
const MAX_RETAINED_LENGTH = 8_000_000;
/** A longer prompt is not retained, so that a few large ones cannot exhaust `MAX_RETAINED_LENGTH`. */
const MAX_PROMPT_LENGTH = 200_000;

export function createStatistics(): ReplayStatistics {
  return { promptCount: 0, skills: new Map(), retainedPrompts: [], retainedLength: 0 };
}

/** Inserts an empty entry if the skill `name` has none. */
export function getSkillStatistics(statistics: ReplayStatistics, name: string): SkillStatistics {
  return statistics.skills.getOrInsertComputed(name, () => ({
    name,
    hasRule: false,
    fires: { count: 0, repeats: 0, samples: [] },
    toolCalls: 0,
    crowdedOut: 0,
    misses: { count: 0, samples: [] },
    typed: 0,
    named: { count: 0, loaded: 0 },
    auto: { count: 0, loaded: 0, samples: [] },
  }));
}

export function recordPrompt(statistics: ReplayStatistics, prompt: RetainedPrompt): void {
  statistics.promptCount++;
  const maxLength = Math.min(MAX_PROMPT_LENGTH, MAX_RETAINED_LENGTH - statistics.retainedLength);
  if (statistics.retainedPrompts.length >= MAX_RETAINED_PROMPTS || prompt.text.length > maxLength) return;
  statistics.retainedPrompts.push(prompt);
  statistics.retainedLength += prompt.text.length;
}

/** Increments `counter`, and stores a one-line excerpt of `text` that includes `matchOffset`. */
export function recordSample(counter: SampledCount, text: string, matchOffset = 0): void {
  counter.count++;
  if (counter.samples.length >= MAX_SAMPLES) return;
  const start = matchOffset > SAMPLE_LENGTH - LEADING_CONTEXT_LENGTH ? matchOffset - LEADING_CONTEXT_LENGTH : 0;
  const excerpt = text
    .slice(start, start + SAMPLE_LENGTH * 4)
    .replace(/\s+/g, ' ')
    .trim();
  // Copy the string, because a V8 slice would keep the whole prompt in memory.
  const sample = Buffer.from(truncateText((start > 0 ? '…' : '') + excerpt, SAMPLE_LENGTH)).toString();
  if (!counter.samples.includes(sample)) counter.samples.push(sample);
}
