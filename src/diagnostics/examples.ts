import { simulateInput } from '../engine/dry-run.ts';
import type { Workspace } from '../engine/workspace.ts';
import { formatEvidence } from '../matching/results.ts';
import type { Example } from '../rules/rule.ts';
import { AUTOMATED_PROMPT_REASON, listSkippedSkills } from './skip-reasons.ts';

/** Runs an example of the rule for `skillName`. Returns why it fails, or undefined if it passes. */
export async function runExample(
  workspace: Workspace,
  skillName: string,
  example: Example,
): Promise<string | undefined> {
  const results = await simulateInput(workspace, example);
  const selected = results.flatMap((result) => result.selected);
  const selection = selected.find(({ name }) => name === skillName);
  if (!example.shouldFire) return selection && `it fired (${formatEvidence(selection.evidence)})`;
  if (selection) return undefined;
  if (results[0]?.evaluation.type === 'automated-prompt') return AUTOMATED_PROMPT_REASON;
  const reason =
    listSkippedSkills(results, true).find(({ name }) => name === skillName)?.reason ?? 'the example is empty';
  return selected.length > 0 ? `${reason}; selected: ${selected.map(({ name }) => name).join(', ')}` : reason;
}
