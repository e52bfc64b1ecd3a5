import type { TargetSkill } from './draft.ts';

/** The answer for this many skills is about 8,000 tokens, well within any model's output limit. */
const MAX_BATCH_SIZE = 25;

/** Splits `skills` into requests. Siblings share a request where they fit, so that their rules tell them apart. */
export function createBatches(skills: TargetSkill[]): TargetSkill[][] {
  const batches: TargetSkill[][] = [];
  const sortedSkills = skills.toSorted((a, b) => a.name.localeCompare(b.name, 'en'));
  for (const siblings of splitSiblings(sortedSkills, 0)) {
    const lastBatch = batches.at(-1);
    if (lastBatch && lastBatch.length + siblings.length <= MAX_BATCH_SIZE) lastBatch.push(...siblings);
    else batches.push(siblings);
  }
  return batches;
}

/** Groups by the name's segment at `depth` (the plugin, then each hyphenated word) until every group fits in a batch. */
function splitSiblings(skills: TargetSkill[], depth: number): TargetSkill[][] {
  if (skills.length <= MAX_BATCH_SIZE) return skills.length > 0 ? [skills] : [];
  const groups = Map.groupBy(skills, ({ name }, index) => name.split(/[:_-]/)[depth] ?? index);
  return [...groups.values()].flatMap((group) => splitSiblings(group, depth + 1));
}
