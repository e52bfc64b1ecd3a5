import type { Workspace } from '../engine/workspace.ts';
import { isEnabled, type Rule } from '../rules/rule.ts';
import { hasName, UNAVAILABLE_MESSAGES } from '../skills/skill.ts';
import { findClosestWord } from '../util/spelling.ts';
import { createDiagnostic, type Diagnostic } from './diagnostic.ts';

/** Reports a rule whose skill the model cannot invoke. */
export async function checkSkill(
  workspace: Workspace,
  rule: Rule,
  file: string,
  getSkillNames: () => Promise<string[]>,
): Promise<Diagnostic[]> {
  const { name, line, external } = rule;
  const skill = await workspace.getCatalog().findSkill(name, external);
  if (skill && !skill.blockReason) return [];
  const { cause, fix } = UNAVAILABLE_MESSAGES[skill?.blockReason ?? 'missing'];
  const problem = { file, line, message: `the skill "${name}" ${cause}`, fix };
  if (skill) return [createDiagnostic('not-invocable', problem)];
  const names = await getSkillNames();
  const suggestion = names.find((candidate) => candidate.endsWith(`:${name}`)) ?? findClosestWord(name, names);
  return [
    createDiagnostic('unknown-skill', suggestion ? { ...problem, fix: `did you mean "${suggestion}"?` } : problem),
  ];
}

/** Reports `enabled: false` under a misspelling or an alias of an enabled rule's name. */
export async function checkDisabledRule(
  { ruleSet, getCatalog }: Workspace,
  rule: Rule,
  file: string,
): Promise<Diagnostic[]> {
  const { name, line } = rule;
  if (ruleSet.files.some(({ rules }) => rules.some((other) => other !== rule && other.name === name))) return [];
  const enabledNames = ruleSet.rules.filter(isEnabled).map((other) => other.name);
  const skill = await getCatalog().findSkill(name);
  const suggestion = skill ? enabledNames.find((other) => hasName(skill, other)) : findClosestWord(name, enabledNames);
  const message = `no other rule is named "${name}", so this disables no rule`;
  return suggestion
    ? [createDiagnostic('switches-off-nothing', { file, line, message, fix: `did you mean "${suggestion}"?` })]
    : [];
}
