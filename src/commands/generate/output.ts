import type { ClaudeWorkspace } from '../../hosts/claude/launch.ts';
import { serializeRuleFile } from '../../rules/edit/serialize-rules.ts';
import { printError, printJson, printLines } from '../../terminal/output.ts';
import { formatCount, getErrorMessage } from '../../util/strings.ts';
import { removeDuplicates } from '../../util/values.ts';
import type { CommonOptions, ExitCode } from '../common.ts';
import { formatWriteResult, type WriteResult } from '../write-rules.ts';
import { createBatches } from './batches.ts';
import { buildRequest, type RequestContext } from './build-request.ts';
import { isValidDraft, type TargetSkill } from './draft.ts';
import type { DraftingResult } from './model-drafts.ts';
import { createSkillReport, formatReport, printStatus } from './report.ts';
import { saveTemporaryCopy, writeDrafts } from './save-drafts.ts';

export function printRequest(context: RequestContext, skills: TargetSkill[], { json }: CommonOptions): ExitCode {
  const request = skills.length > 0 ? buildRequest(context, skills) : '';
  const batches = createBatches(skills);
  if (json) {
    const batchRequests = batches.map((batch) => ({
      skills: batch.map(({ name }) => name),
      request: buildRequest(context, batch),
    }));
    printJson({ request, batches: batchRequests });
  } else {
    process.stdout.write(request);
  }

  if (skills.length === 0) printStatus('No skill needs a model: each has a rule or ships its own triggers.');
  else
    printStatus(
      `Pass the answer for ${formatCount(skills.length, 'skill')} to \`context-skills generate --from FILE --write\`.`,
    );
  if (batches.length > 1) {
    printStatus(
      `If the answer is truncated, repeat both steps for the remaining skills. --json also prints ${batches.length} smaller requests.`,
    );
  }
  return 0;
}

/** Writes or prints the valid drafts, and reports on each of `targets`. */
export async function reportResult(
  result: DraftingResult,
  targets: TargetSkill[],
  promptCount: number,
  workspace: ClaudeWorkspace,
  options: CommonOptions & { write?: boolean },
): Promise<ExitCode> {
  const validDrafts = result.drafts.filter(isValidDraft);
  const yaml =
    validDrafts.length > 0
      ? serializeRuleFile(
          validDrafts.map(({ rule }) => rule),
          undefined,
        )
      : '';
  const errors = result.error ? [result.error] : [];
  let written: WriteResult[] = [];
  try {
    if (options.write) written = await writeDrafts(validDrafts, workspace, options);
  } catch (error) {
    errors.push(getErrorMessage(error));
  }
  const isUnsaved = written.length === 0 && validDrafts.some(({ source }) => source === 'model');
  let draftFile: string | null = null;
  try {
    if (isUnsaved) draftFile = saveTemporaryCopy(yaml);
  } catch (error) {
    errors.push(`cannot save a copy of the drafts: ${getErrorMessage(error)}`);
  }
  const skills = targets.map((skill) => createSkillReport(skill, result.drafts, promptCount));
  const ignored = removeDuplicates(result.ignoredNames);

  if (options.json) printJson({ yaml, skills, ignored, written, draftFile, errors });
  else if (targets.length === 0) printStatus('No skill needs a rule. `context-skills list` shows the skills.');
  else {
    if (written.length === 0) process.stdout.write(yaml);
    if (ignored.length > 0)
      printStatus(`Ignored the rules for skills that are unknown or need no draft: ${ignored.join(', ')}`);
    if (result.drafts.length > 0) printStatus(...formatReport(skills, promptCount));
    printLines(...written.map((writeResult) => formatWriteResult(writeResult, workspace)));
    if (draftFile)
      printStatus(
        `To add these rules without another model run${(options.C ?? options.config) ? ' (with the same -C and --config)' : ''}: context-skills generate --write --from "${draftFile}"`,
      );
    else if (yaml && !options.write)
      printStatus('To add these rules to the rule file, repeat the command with --write.');
  }
  for (const error of errors) printError(error);
  return errors.length > 0 || validDrafts.length < targets.length ? 1 : 0;
}
