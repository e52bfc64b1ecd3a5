import type { HeadlessResult } from '../../hosts/claude/headless.ts';
import { formatCount } from '../../util/strings.ts';
import { readAnswerDrafts } from './answer-drafts.ts';
import { createBatches } from './batches.ts';
import { buildRequest, type RequestContext } from './build-request.ts';
import type { DraftChecker } from './check-drafts.ts';
import { createDraft, type Draft, isValidDraft, type TargetSkill } from './draft.ts';

export interface ModelSession {
  context: RequestContext;
  sendRequest(request: string): Promise<HeadlessResult>;
  checkDrafts: DraftChecker;
  reportProgress(message: string): void;
}

export interface DraftingResult {
  /** In the order of their creation, so a repaired draft follows the one that it replaces. */
  drafts: Draft[];
  ignoredNames: string[];
  /** Why drafting stopped early. */
  error?: string;
}

const MAX_CONCURRENT_REQUESTS = 3;

/** Drafts a rule for each of `skills`, with one repair round. After an error it starts no further request. */
export async function draftWithModel(session: ModelSession, skills: TargetSkill[]): Promise<DraftingResult> {
  const result: DraftingResult = { drafts: [], ignoredNames: [] };

  async function requestDrafts(batch: TargetSkill[], failedDrafts: Draft[]): Promise<Draft[]> {
    const failures = failedDrafts.filter(({ skill }) => batch.includes(skill));
    const { text, error } = await session.sendRequest(buildRequest(session.context, batch, failures));
    result.error ??= error;
    const { drafts, ignoredNames } = readAnswerDrafts(text, batch, 'model');
    result.ignoredNames.push(...ignoredNames);
    // A skill that the repair omits keeps its first draft, whose problems are more informative.
    if (error || failures.length > 0) return drafts;
    const omittedSkills = batch.filter((skill) => !drafts.some((draft) => draft.skill === skill));
    const problem = 'the answer has no rule for this skill';
    return [...drafts, ...omittedSkills.map((skill) => ({ ...createDraft(skill, 'model', {}), problems: [problem] }))];
  }

  async function runRound(roundSkills: TargetSkill[], failedDrafts: Draft[]): Promise<void> {
    const batches = createBatches(roundSkills);
    const draftsByBatch: Draft[][] = [];
    const queue = batches.entries();
    let answerCount = 0;
    async function runWorker(): Promise<void> {
      for (const [index, batch] of queue) {
        if (result.error) return;
        draftsByBatch[index] = await requestDrafts(batch, failedDrafts);
        answerCount++;
        if (!result.error) session.reportProgress(`Received answer ${answerCount} of ${batches.length}.`);
      }
    }
    await Promise.all(Array.from({ length: MAX_CONCURRENT_REQUESTS }, runWorker));
    const drafts = draftsByBatch.flat();
    await session.checkDrafts(drafts);
    result.drafts.push(...drafts);
  }

  await runRound(skills, []);
  const failedDrafts = result.drafts.filter((draft) => !isValidDraft(draft));
  if (failedDrafts.length > 0 && !result.error) {
    session.reportProgress(
      `Asking the model to repair ${formatCount(failedDrafts.length, 'draft')} that failed the checks.`,
    );
    await runRound(
      failedDrafts.map(({ skill }) => skill),
      failedDrafts,
    );
  }
  return result;
}
