import { formatEvidence } from '../matching/results.ts';
import { formatLocation, listProblems, type RuleSet } from '../rules/load.ts';
import { UNAVAILABLE_MESSAGES, type UnavailableReason } from '../skills/skill.ts';
import { truncateText } from '../util/strings.ts';
import { toList } from '../util/values.ts';
import type { SkillSelection } from './select-skills.ts';
import type { Workspace } from './workspace.ts';

const MAX_NOTICE_COUNT = 5;

export function formatRuleNotices(ruleSet: RuleSet): string[] {
  return [...toList(ruleSet.trustWarning), ...listProblems(ruleSet)].map(
    (problem) => `${formatLocation(problem)}: ${problem.message}${problem.fix ? ` (${problem.fix})` : ''}`,
  );
}

export function formatSkillNotices(selections: SkillSelection[]): string[] {
  return selections.flatMap(({ name, skipReason }) => {
    if (!skipReason || !(skipReason in UNAVAILABLE_MESSAGES)) return [];
    const { cause, fix } = UNAVAILABLE_MESSAGES[skipReason as UnavailableReason];
    return [`a rule matched, but the skill "${name}" ${cause}, so it was skipped (${fix})`];
  });
}

export function formatTimeoutNotices(patterns: Iterable<string>): string[] {
  return Array.from(
    patterns,
    (text) => `${truncateText(text, 60)} would take too long on this input, so it was skipped`,
  );
}

/** Removes and returns the pending limit warnings. A command uses one workspace for many events. */
export function takeLimitWarnings({ limitWarnings }: Workspace): string[] {
  const warnings = [...limitWarnings];
  limitWarnings.clear();
  return warnings;
}

export function formatSelectionNotice(selected: SkillSelection[]): string {
  const denials = formatSelections(selected.filter(({ deniesToolCall }) => deniesToolCall));
  const hints = formatSelections(selected.filter(({ deniesToolCall }) => !deniesToolCall));
  if (!denials) return hints;
  return `denied the tool call once, to load ${denials}${hints ? `; also selected ${hints}` : ''}`;
}

function formatSelections(selections: SkillSelection[]): string {
  return selections
    .map(
      ({ name, rule, evidence, isPreloaded }) =>
        `${name} (${rule ? formatEvidence(evidence) : 'suggested'}${isPreloaded ? '; preloaded' : ''})`,
    )
    .join(', ');
}

export function limitNotices(notices: string[]): string[] {
  const omittedCount = notices.length - MAX_NOTICE_COUNT;
  if (omittedCount <= 1) return [...notices];
  return [...notices.slice(0, MAX_NOTICE_COUNT), `and ${omittedCount} more: run \`context-skills check\``];
}
