import type { Evidence, RuleResult, TriggerMatch } from '../matching/results.ts';
import { recoverWith } from '../platform/debug-log.ts';
import { findSkillMention } from '../prompt/skill-mentions.ts';
import { isEnabled, type Rule } from '../rules/rule.ts';
import type { PreloadResult } from '../skills/preload.ts';
import type { Skill } from '../skills/skill.ts';
import { removeOfferSpans, type UserRequest } from './read-request.ts';
import type { Workspace } from './workspace.ts';

/** A skill whose rule matched, that the prompt names, or that `auto` suggests, before state and limits are applied. */
export interface Candidate {
  name: string;
  /** Undefined for an `auto` suggestion. */
  rule?: Rule;
  matchedTriggers: TriggerMatch[];
  /** Evidence that needs no trigger: a request by name, or the words behind an `auto` suggestion. */
  directEvidence?: Evidence[];
  /** Undefined if the skill is not installed. */
  skill: Skill | undefined;
  /** The path of SKILL.md for the model, with symbolic links resolved where the model may have to read it. */
  path?: string;
  /** How the prompt refers to the skill itself. */
  mention?: 'requested' | 'declined' | 'discussed';
  /** Undefined unless the rule has `preload` and the skill may be selected. */
  preload?: PreloadResult;
}

/** Returns the candidates, and the names of the rules whose skills the prompt declines. */
export async function findCandidates(
  workspace: Workspace,
  ruleResults: RuleResult[],
  request: UserRequest | undefined,
): Promise<{ candidates: Candidate[]; declinedSkills: string[] }> {
  const candidates: Promise<Candidate>[] = [];
  const declinedSkills: string[] = [];
  for (const ruleResult of ruleResults) {
    const { rule } = ruleResult;
    const mention = request && isEnabled(rule) ? findSkillMention(request.prompt, rule.name) : undefined;
    if (mention?.kind === 'declined') declinedSkills.push(rule.name);
    if (ruleResult.matchedTriggers.length === 0 && mention?.kind !== 'requested') continue;

    const fields: Partial<Candidate> = { rule, mention: mention?.kind };
    fields.matchedTriggers = ruleResult.matchedTriggers.map((match) => ({
      ...match,
      evidence: removeOfferSpans(match.evidence, request),
    }));
    if (mention?.kind === 'requested') {
      const { start, end } = mention;
      fields.directEvidence = removeOfferSpans([{ kind: 'name', text: rule.name, start, end }], request);
    }
    const skillLookup = workspace.getCatalog().findSkill(rule.name, rule.external);
    candidates.push(
      skillLookup.then(async (skill) => ({ ...(await createCandidate(workspace, rule.name, skill)), ...fields })),
    );
  }
  return { candidates: await Promise.all(candidates), declinedSkills };
}

export async function createCandidate(
  { fileSystem }: Workspace,
  name: string,
  skill: Skill | undefined,
): Promise<Candidate> {
  let path = skill?.path;
  if (path && skill?.isConditional)
    path = await fileSystem.getRealPath(path).catch(recoverWith(path, `resolve ${path}`));
  return { name, matchedTriggers: [], skill, path };
}

/** The skill's own name, which differs from the rule's if that is an alias. */
export function getCanonicalName({ name, skill }: Candidate): string {
  return skill?.name ?? name;
}

/** Every name under which the skill may have been loaded. */
export function listSkillNames({ name, skill }: Candidate): string[] {
  return skill ? [name, skill.name, ...skill.aliases] : [name];
}
