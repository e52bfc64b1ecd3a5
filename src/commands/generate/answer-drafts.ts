import { truncateText } from '../../util/strings.ts';
import { createDraft, type Draft, type TargetSkill } from './draft.ts';
import { parseAnswer } from './parse-answer.ts';
import { findSkillByName } from './target-skills.ts';

export interface AnswerDrafts {
  drafts: Draft[];
  /** The names in the answer that are not among the requested skills. */
  ignoredNames: string[];
}

/** Creates at most one draft for each of `skills`. Of several rules for one skill, the last that parses is used. */
export function readAnswerDrafts(answer: string, skills: TargetSkill[], source: 'model' | 'answer'): AnswerDrafts {
  const drafts = new Map<TargetSkill, Draft>();
  const ignoredNames = new Set<string>();
  for (const { name, fields, problems } of parseAnswer(answer)) {
    const skill = findSkillByName(skills, name);
    if (!skill) ignoredNames.add(truncateText(name, 80));
    else if (problems.length === 0 || !drafts.has(skill)) {
      drafts.set(skill, { ...createDraft(skill, source, fields), problems });
    }
  }
  return { drafts: [...drafts.values()], ignoredNames: [...ignoredNames] };
}
