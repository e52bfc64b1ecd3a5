import { pathExists } from '../../install/changes.ts';
import { createMemoryCache } from '../../platform/file-system.ts';
import { createNodeFileSystem } from '../../platform/node/file-system.ts';
import { mergeLayers } from '../../rules/load.ts';
import { reportRuleProblems } from '../../terminal/output.ts';
import { formatCount } from '../../util/strings.ts';
import { type CommonOptions, type ExitCode, openCommandWorkspace, resolveArgumentPath } from '../common.ts';
import type { RequestContext } from './build-request.ts';
import { createDraftChecker } from './check-drafts.ts';
import { collectAnswerDrafts, collectModelDrafts, readAnswerText } from './collect-drafts.ts';
import { isValidDraft } from './draft.ts';
import { readPastPrompts } from './history.ts';
import { resolveLanguages } from './languages.ts';
import type { DraftingResult } from './model-drafts.ts';
import { printRequest, reportResult } from './output.ts';
import { readProjectOutline } from './project-outline.ts';
import { printStatus } from './report.ts';
import { readShippedDrafts } from './shipped-drafts.ts';
import { findTargetSkills } from './target-skills.ts';

export interface GenerateOptions extends CommonOptions {
  write?: boolean;
  language?: string[];
  model?: string;
  printPrompt?: boolean;
  from?: string;
}

export async function runGenerateCommand(names: string[], options: GenerateOptions): Promise<ExitCode> {
  // With `--write`, `--config` is also the output path, which need not exist yet.
  const isNewFile = options.write && options.config && !pathExists(resolveArgumentPath(options, options.config));
  const workspace = await openCommandWorkspace(
    isNewFile ? { C: options.C } : options,
    createNodeFileSystem(createMemoryCache()),
  );
  if (isNewFile) workspace.ruleSet = mergeLayers([]);
  // The skill of an invalid rule would appear to have none.
  if (reportRuleProblems(workspace)) throw new Error('fix the errors in the rule file, then run generate again');

  const { targets, coveredSkills, invocableSkills } = await findTargetSkills(workspace, names);
  const answer = options.from === undefined ? undefined : await readAnswerText(options.from, options);
  if (coveredSkills.length > 0) printStatus(`Skipping ${formatCount(coveredSkills.length, 'skill')} with a rule.`);
  const pastPrompts = targets.length > 0 ? await readPastPrompts(workspace) : [];
  const checkDrafts = createDraftChecker(workspace, pastPrompts);
  const shippedDrafts = await readShippedDrafts(workspace, targets);
  await checkDrafts(shippedDrafts);
  const pendingSkills = targets.filter(
    (skill) => !shippedDrafts.some((draft) => draft.skill === skill && isValidDraft(draft)),
  );

  const createContext = async (): Promise<RequestContext> => ({
    languages: resolveLanguages(options.language ?? [], targets),
    outline: await readProjectOutline(workspace),
    skillNames: invocableSkills.map(({ name }) => name),
  });
  if (options.printPrompt) return printRequest(await createContext(), pendingSkills, options);

  let result: DraftingResult = { drafts: [], ignoredNames: [] };
  if (answer !== undefined) {
    result = await collectAnswerDrafts(answer, targets, shippedDrafts.filter(isValidDraft), checkDrafts);
  } else if (pendingSkills.length > 0) {
    result = await collectModelDrafts(await createContext(), pendingSkills, checkDrafts, options.model);
  }
  const drafts = [...shippedDrafts, ...result.drafts];
  return reportResult({ ...result, drafts }, targets, pastPrompts.length, workspace, options);
}
