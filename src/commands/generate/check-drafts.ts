import { checkRules } from '../../diagnostics/check-rules.ts';
import type { Diagnostic } from '../../diagnostics/diagnostic.ts';
import type { Workspace } from '../../engine/workspace.ts';
import { mergeLayers } from '../../rules/load.ts';
import { checkExistingExamples, checkOwnExamples } from './check-examples.ts';
import { type Draft, isValidDraft } from './draft.ts';
import {
  addDrafts,
  type CompiledDraft,
  compileDraft,
  createDraftFile,
  DRAFT_FILE_PATH,
  formatProblemText,
} from './draft-rule-set.ts';
import { countHistoryMatches } from './history.ts';

/** A rule that matches a larger share of past prompts is noise. The rate is not judged on a smaller sample. */
const MAX_FIRING_RATE = 0.3;
const MIN_HISTORY_PROMPTS = 30;

/** Records the results in each draft. A draft that passes joins the rule set against which later calls check. */
export type DraftChecker = (drafts: Draft[]) => Promise<void>;

export function createDraftChecker(baseWorkspace: Workspace, pastPrompts: string[]): DraftChecker {
  const accepted: CompiledDraft[] = [];
  return async (drafts) => {
    let candidates = drafts.filter(isValidDraft).flatMap((draft) => compileDraft(draft) ?? []);
    if (candidates.length === 0) return;
    const previousWorkspace = addDrafts(baseWorkspace, accepted);

    // Check each draft alone first, so that one that is too broad does not make the others fail.
    await checkFiringRates(baseWorkspace, candidates, pastPrompts);
    for (const diagnostic of await checkRules({
      ...baseWorkspace,
      ruleSet: mergeLayers([createDraftFile(candidates)]),
    })) {
      const draft = candidates[diagnostic.line ?? -1]?.draft;
      if (draft && diagnostic.kind !== 'never-wins') recordDiagnostic(draft, diagnostic);
    }
    for (const candidate of candidates) await checkOwnExamples(addDrafts(baseWorkspace, [candidate]), candidate, true);

    // Removing a draft can change which rule wins, so repeat until none fails.
    do {
      candidates = candidates.filter(({ draft }) => isValidDraft(draft));
      const workspace = addDrafts(baseWorkspace, [...accepted, ...candidates]);
      await checkExistingExamples(previousWorkspace, workspace, candidates);
      if (!candidates.every(({ draft }) => isValidDraft(draft))) continue;
      await checkShadowing(previousWorkspace, workspace, candidates, accepted.length);
      for (const candidate of candidates) await checkOwnExamples(workspace, candidate, false);
    } while (!candidates.every(({ draft }) => isValidDraft(draft)));
    accepted.push(...candidates);
  };
}

function recordDiagnostic(draft: Draft, diagnostic: Diagnostic): void {
  // A skill's author cannot know which files this project has.
  const isNote =
    diagnostic.kind === 'search-limit' || (diagnostic.kind === 'matches-no-file' && draft.source === 'skill-file');
  if (isNote) draft.notes.push(diagnostic.message);
  else draft.problems.push(formatProblemText(diagnostic));
}

async function checkFiringRates(workspace: Workspace, candidates: CompiledDraft[], prompts: string[]): Promise<void> {
  const matchesByRule = await countHistoryMatches(workspace, createDraftFile(candidates), prompts);
  for (const { draft, rule } of candidates) {
    const matches = matchesByRule.get(rule.name);
    draft.historyMatchCount = matches?.promptCount ?? 0;
    const rate = draft.historyMatchCount / prompts.length;
    if (!matches || prompts.length < MIN_HISTORY_PROMPTS || rate <= MAX_FIRING_RATE) continue;
    const [condition] = [...matches.countsByCondition].sort(([, a], [, b]) => b - a)[0] ?? [];
    draft.problems.push(
      `fires on ${Math.round(rate * 100)}% of past prompts, most often through "${condition}"; the maximum is ${MAX_FIRING_RATE * 100}%`,
    );
  }
}

/** Fails a candidate that can never win, or that makes an earlier rule never win. */
async function checkShadowing(
  previousWorkspace: Workspace,
  workspace: Workspace,
  candidates: CompiledDraft[],
  firstLine: number,
): Promise<void> {
  const findShadowed = async (target: Workspace): Promise<Diagnostic[]> =>
    (await checkRules(target)).filter(({ kind }) => kind === 'never-wins');
  const diagnostics = await findShadowed(workspace);
  const previousDiagnostics = diagnostics.length > 0 ? await findShadowed(previousWorkspace) : [];
  for (const { file, line = -1, message, fix } of diagnostics) {
    if (previousDiagnostics.some((previous) => previous.file === file && previous.line === line)) continue;
    const shadowed = file === DRAFT_FILE_PATH ? candidates[line - firstLine] : undefined;
    if (shadowed) shadowed.draft.problems.push(formatProblemText({ message, fix }));
    else {
      // The diagnostic names the winning rules only in its message.
      const words = message.split(/,? /);
      for (const { draft, rule } of candidates) if (words.includes(rule.name)) draft.problems.push(message);
    }
  }
}
