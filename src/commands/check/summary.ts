import type { Diagnostic } from '../../diagnostics/diagnostic.ts';
import { formatCount } from '../../util/strings.ts';

/** `check --json` prints this object, so its keys are public. */
export interface CheckReport {
  errors: number;
  warnings: number;
  findings: Diagnostic[];
  /** The names of the invocable skills on disk that have no rule. */
  skillsWithoutRule: string[];
}

export function formatSummary(
  { errors, warnings, skillsWithoutRule }: CheckReport,
  ruleCount: number,
  canGenerate: boolean,
): string[] {
  const lines: string[] = [];
  if (errors + warnings > 0) lines.push(`${formatCount(errors, 'error')}, ${formatCount(warnings, 'warning')}`);
  else if (ruleCount > 0) lines.push(`No problems in ${formatCount(ruleCount, 'rule')}.`);
  else lines.push('No problems, but there are no rules yet.');

  const skillCount = skillsWithoutRule.length;
  if (skillCount > 0) {
    const subject = `${formatCount(skillCount, 'skill')} ${skillCount === 1 ? 'has' : 'have'}`;
    const advice = canGenerate
      ? 'To draft rules, run `context-skills generate --write`.'
      : '`context-skills list` shows the skills.';
    lines.push(`${subject} no rule. ${advice}`);
  }
  return lines;
}

/** A CI machine has no plugins installed, so `plugin-not-installed` is not a failure even if `isStrict` is true. */
export function isFailure({ kind, level }: Diagnostic, isStrict: boolean): boolean {
  return level === 'error' || (isStrict && kind !== 'plugin-not-installed');
}
