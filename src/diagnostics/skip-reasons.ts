import type { EventResult } from '../engine/handle-event.ts';
import type { SkillSelection } from '../engine/select-skills.ts';
import type { Mismatch, RuleResult } from '../matching/results.ts';
import { IGNORE_REASON_MESSAGES } from '../prompt/hits.ts';
import { isEnabled, type Trigger } from '../rules/rule.ts';
import { UNAVAILABLE_MESSAGES } from '../skills/skill.ts';
import { truncateText } from '../util/strings.ts';
import { removeDuplicates } from '../util/values.ts';

interface SkippedSkill {
  name: string;
  reason: string;
}

export const AUTOMATED_PROMPT_REASON = 'the prompt is an automated message, so no rule is evaluated';
const MAX_ITEM_LIST_LENGTH = 120;

/**
 * Why each skill was not selected in a dry run. A rule with no occurrence in the prompt is listed only with
 * `includeAllRules`. If `results` give several reasons for a skill, that of the closest match is used.
 */
export function listSkippedSkills(results: EventResult[], includeAllRules: boolean): SkippedSkill[] {
  const reasons = new Map<string, string>();
  for (const selection of results.flatMap(({ skipped }) => skipped)) {
    reasons.getOrInsert(selection.name, formatSkipReason(selection));
  }
  const failedRules = results
    .flatMap(({ evaluation }) => (evaluation.type === 'evaluated' ? evaluation.ruleResults : []))
    .filter(({ matchedTriggers }) => matchedTriggers.length === 0);
  const partialMatches = failedRules.filter(({ failedTriggers }) =>
    failedTriggers.some(({ mismatch }) => mismatch.hits.length > 0),
  );
  for (const ruleResult of includeAllRules ? [...partialMatches, ...failedRules] : partialMatches) {
    reasons.getOrInsertComputed(ruleResult.rule.name, () => formatRuleFailure(ruleResult));
  }
  for (const { name } of results.flatMap(({ selected }) => selected)) reasons.delete(name);
  return Array.from(reasons, ([name, reason]) => ({ name, reason }));
}

function formatSkipReason({ skipReason, rule, groupWinner }: SkillSelection): string {
  switch (skipReason) {
    case 'discussed':
      return 'the prompt asks about the skill itself';
    case 'declined':
      return 'the prompt declines the skill by name';
    case 'group':
      return `${groupWinner} is the better match in the group "${rule?.group}"`;
    case 'loaded':
      return 'the input already loads it';
    case 'limit':
      return 'skills of higher priority or with more hits fill maxSkills';
    case 'already-fired':
    case 'ignored':
    case 'duplicate':
    case undefined:
      return 'it was already selected';
    default: {
      const { cause, fix } = UNAVAILABLE_MESSAGES[skipReason];
      return `its rule matched, but the skill ${cause} (${fix})`;
    }
  }
}

function formatRuleFailure({ rule, failedTriggers }: RuleResult): string {
  if (!isEnabled(rule)) return 'its rule has `enabled: false`';
  if (failedTriggers.length === 0) return 'its rule needs a prompt';
  return removeDuplicates(failedTriggers.map(({ trigger, mismatch }) => formatMismatch(trigger, mismatch))).join('; ');
}

function formatMismatch(trigger: Trigger, { condition, hits, missingKeyword }: Mismatch): string {
  if (hits.length > 0) {
    const reasons = hits.map(
      ({ text, ignored }) => `"${text}" is ${ignored ? IGNORE_REASON_MESSAGES[ignored] : 'excluded by `none`'}`,
    );
    const isMentioned = hits.some(({ ignored }) => ignored === 'mentioned');
    return reasons.join(', ') + (isMentioned ? ' (under `any` it would have fired)' : '');
  }
  if (condition === 'turn') return "the prompt does not meet the trigger's keyword conditions";
  const items = (trigger[condition] ?? []).map((item) => (typeof item === 'string' ? item : item.text));
  const expected = truncateText(items.join(', '), MAX_ITEM_LIST_LENGTH);
  switch (condition) {
    case 'required':
      return `the required "${missingKeyword}" is not in the prompt`;
    case 'patterns':
      return `no pattern matches (${expected})`;
    case 'files':
      return `no context file matches ${expected}`;
    case 'content':
      return `no matching file has text that matches ${expected}`;
    case 'tools':
      return `no tool name matches ${expected}`;
    case 'commands':
      return `no command matches ${expected}`;
    case 'exists':
      return `the project has no ${expected}`;
    default:
      return `none of these is in the prompt: ${expected}`;
  }
}
