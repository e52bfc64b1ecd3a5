import type { Workspace } from '../../engine/workspace.ts';
import { hasName, type Skill, UNAVAILABLE_MESSAGES } from '../../skills/skill.ts';
import { findClosestWord } from '../../util/spelling.ts';
import { removeDuplicates } from '../../util/values.ts';
import { UsageError } from '../common.ts';
import type { TargetSkill } from './draft.ts';

export interface SkillTargets {
  targets: TargetSkill[];
  /** The requested skills that already have a rule, enabled or not. */
  coveredSkills: Skill[];
  /** Every skill that the model may invoke. */
  invocableSkills: Skill[];
}

/** Finds the skills among `names` that have no rule. Empty `names` means every invocable skill on disk. */
export async function findTargetSkills({ getCatalog, ruleSet }: Workspace, names: string[]): Promise<SkillTargets> {
  const allSkills = await getCatalog().listSkills();
  const invocableSkills = allSkills.filter(({ blockReason }) => !blockReason);
  const requestedSkills =
    names.length > 0 ? removeDuplicates(names.map((name) => resolveSkill(name, allSkills))) : invocableSkills;
  // An alias may belong to several skills, so resolve each rule's name as the hook does.
  const ruleSkills = await Promise.all(ruleSet.rules.map(({ name }) => getCatalog().findSkill(name)));
  const coveredNames = new Set(ruleSet.rules.map(({ name }, index) => ruleSkills[index]?.name ?? name));

  const targets: TargetSkill[] = [];
  for (const skill of requestedSkills) {
    if (!skill.path || coveredNames.has(skill.name)) continue;
    targets.push({ ...skill, path: skill.path, source: await getCatalog().readSource(skill.path) });
  }
  return { targets, coveredSkills: requestedSkills.filter(({ name }) => coveredNames.has(name)), invocableSkills };
}

/** Prefers an exact name to an alias. */
export function findSkillByName<T extends Skill>(skills: T[], name: string): T | undefined {
  return skills.find((skill) => skill.name === name) ?? skills.find((skill) => hasName(skill, name));
}

function resolveSkill(name: string, skills: Skill[]): Skill {
  const skill = findSkillByName(skills, name.replace(/^\//, ''));
  if (!skill) {
    const closestName = findClosestWord(
      name,
      skills.map((candidate) => candidate.name),
    );
    const fix = closestName ? `did you mean "${closestName}"?` : '`context-skills list` shows the skills';
    throw new UsageError(`the skill "${name}" is not installed; ${fix}`);
  }
  if (skill.blockReason) throw new UsageError(`the skill "${name}" ${UNAVAILABLE_MESSAGES[skill.blockReason].cause}`);
  if (!skill.path) throw new UsageError(`the skill "${name}" has no SKILL.md to draft a rule from`);
  return skill;
}
