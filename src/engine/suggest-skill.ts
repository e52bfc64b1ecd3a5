import { getRequestText } from '../prompt/hits.ts';
import type { Prompt } from '../prompt/prompt.ts';
import { findSkillMention } from '../prompt/skill-mentions.ts';
import type { SkillIndex } from '../ranking/build-index.ts';
import { type Ranking, rankSkills } from '../ranking/rank-skills.ts';
import { hasName, type Skill } from '../skills/skill.ts';
import { type Candidate, createCandidate } from './candidates.ts';
import type { Workspace } from './workspace.ts';

export interface Suggestion {
  ranking: Ranking;
  candidates: Candidate[];
}

/** No rule lists these names, so a directory name must not be able to add sentences to the model's context. */
const PLAIN_NAME = /^[\w.:@+\u00c0-\u1fff\u3040-\ud7a3-]{1,100}$/;

const indexes = new WeakMap<Workspace, Promise<SkillIndex>>();

/** `auto`: at most one skill that has no rule, ranked from its own SKILL.md. */
export async function suggestSkill(workspace: Workspace, prompt: Prompt): Promise<Suggestion> {
  const index = await indexes.getOrInsertComputed(workspace, loadIndex);
  const ranking = rankSkills(index, getRequestText(prompt));
  const { skills } = await workspace.getCatalog().scanInstalled();
  const skill = skills.find(({ name }) => name === ranking.suggested);
  if (!skill) return { ranking, candidates: [] };

  // Skills with rules are ranked too, so that a prompt for one of them is not attributed to a similar skill.
  if (workspace.ruleSet.rules.some(({ name }) => hasName(skill, name))) {
    return {
      ranking: { ...ranking, suggested: undefined, reason: `the best match, ${skill.name}, has a rule` },
      candidates: [],
    };
  }
  const words = ranking.candidates.find(({ name }) => name === skill.name)?.words ?? [];
  // A suggestion is unwelcome if the prompt declines the skill or asks about it.
  const kind = findSkillMention(prompt, skill.name)?.kind;
  const mention = kind === 'requested' ? undefined : kind;
  const candidate = await createCandidate(workspace, skill.name, skill);
  return {
    ranking,
    candidates: [{ ...candidate, mention, directEvidence: words.map((text) => ({ kind: 'word', text })) }],
  };
}

async function loadIndex({ fileSystem, launch, getCatalog }: Workspace): Promise<SkillIndex> {
  const { skills, stamp } = await getCatalog().scanInstalled();
  const invocable = skills.filter(({ name, blockReason }) => !blockReason && PLAIN_NAME.test(name));
  const readSkillText = async ({ name, path = '' }: Skill) => ({ ...(await getCatalog().readSource(path)), name });
  return fileSystem.cached(`index ${launch.directory}`, `${stamp}${invocable.map(({ name }) => name)}`, async () => {
    const { buildIndex } = await import('../ranking/build-index.ts');
    return buildIndex(await Promise.all(invocable.map(readSkillText)));
  });
}
