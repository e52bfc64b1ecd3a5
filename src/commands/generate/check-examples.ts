import { runExample } from '../../diagnostics/examples.ts';
import { isolateRules, simulateInput } from '../../engine/dry-run.ts';
import type { Workspace } from '../../engine/workspace.ts';
import type { Example } from '../../rules/rule.ts';
import { truncateText } from '../../util/strings.ts';
import type { CompiledDraft } from './draft-rule-set.ts';

/** Runs a draft's examples. With `isAlone`, the other drafts are absent, so `group` cannot yet keep an example silent. */
export async function checkOwnExamples(
  workspace: Workspace,
  { draft, rule }: CompiledDraft,
  isAlone: boolean,
): Promise<void> {
  const isolated = isolateRules(workspace, workspace.ruleSet);
  const examples = (rule.examples ?? []).filter(({ shouldFire }) => shouldFire || !isAlone || !rule.group);
  let failed = 0;
  for (const example of examples) {
    const reason = await runExample(isolated, rule.name, example);
    if (!reason) continue;
    failed++;
    draft.problems.push(`${formatExample(example)} should ${example.shouldFire ? 'fire' : 'stay silent'}: ${reason}`);
  }
  draft.examples = { passed: examples.length - failed, failed };
}

/** Fails each candidate that displaces a rule of `previousWorkspace` on an example that passed there. */
export async function checkExistingExamples(
  previousWorkspace: Workspace,
  workspace: Workspace,
  candidates: CompiledDraft[],
): Promise<void> {
  const before = isolateRules(previousWorkspace, previousWorkspace.ruleSet);
  const after = isolateRules(workspace, workspace.ruleSet);
  for (const { name, examples = [] } of before.ruleSet.rules) {
    for (const example of examples) {
      if (!(await runExample(after, name, example)) || (await runExample(before, name, example))) continue;
      const selections = (await simulateInput(after, example)).flatMap(({ selected }) => selected);
      for (const { draft, rule } of candidates) {
        const selection = selections.find((selected) => selected.name === rule.name);
        if (!selection) continue;
        // The example is not quoted, because users copy their real prompts into examples.
        const conditions = selection.evidence.map(({ text }) => `"${text}"`).join(', ');
        draft.problems.push(`displaces the rule "${name}" on one of that rule's examples, through ${conditions}`);
      }
    }
  }
}

function formatExample({ prompt, files, command, tool }: Example): string {
  return `the example "${truncateText(prompt ?? command ?? tool ?? files.join(', '), 120)}"`;
}
