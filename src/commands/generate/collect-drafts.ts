import { createReadStream } from 'node:fs';
import type { Readable } from 'node:stream';
import { isDeepStrictEqual } from 'node:util';
import { runHeadlessClaude } from '../../hosts/claude/headless.ts';
import { MAX_FILE_BYTES } from '../../platform/file-system.ts';
import { formatCount, getErrorMessage } from '../../util/strings.ts';
import { type CommonOptions, resolveArgumentPath, UsageError } from '../common.ts';
import { readAnswerDrafts } from './answer-drafts.ts';
import { createBatches } from './batches.ts';
import type { RequestContext } from './build-request.ts';
import type { DraftChecker } from './check-drafts.ts';
import type { Draft, TargetSkill } from './draft.ts';
import { type DraftingResult, draftWithModel } from './model-drafts.ts';
import { describeEmptyAnswer } from './parse-answer.ts';
import { printStatus } from './report.ts';

const REQUEST_TIMEOUT_MS = 10 * 60 * 1000;
const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'];

/** Reads the value of `--from`: a path, or `-` for stdin. */
export async function readAnswerText(from: string, options: CommonOptions): Promise<string> {
  const stream: Readable = from === '-' ? process.stdin : createReadStream(resolveArgumentPath(options, from));
  const chunks: Buffer[] = [];
  let byteCount = 0;
  try {
    for await (const chunk of stream) {
      byteCount += chunk.length;
      if (byteCount > MAX_FILE_BYTES) throw new Error(`the maximum size is ${MAX_FILE_BYTES} bytes`);
      chunks.push(chunk);
    }
  } catch (error) {
    throw new UsageError(`cannot read --from ${from}: ${getErrorMessage(error)}`);
  }
  const bytes = Buffer.concat(chunks);
  // Windows PowerShell redirects output as UTF-16.
  return bytes.toString(bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf16le' : 'utf8');
}

/** Drafts from the text given to `--from`. `shippedDrafts` take precedence over its rules. */
export async function collectAnswerDrafts(
  answer: string,
  skills: TargetSkill[],
  shippedDrafts: Draft[],
  checkDrafts: DraftChecker,
): Promise<DraftingResult> {
  const { drafts: answerDrafts, ignoredNames } = readAnswerDrafts(answer, skills, 'answer');
  const drafts: Draft[] = [];
  for (const draft of answerDrafts) {
    const shippedDraft = shippedDrafts.find(({ skill }) => skill === draft.skill);
    if (!shippedDraft) drafts.push(draft);
    else if (!isDeepStrictEqual(shippedDraft.rule, draft.rule)) {
      shippedDraft.notes.push('ignored a different rule in --from, because the skill ships its own');
    }
  }
  await checkDrafts(drafts);
  if (answerDrafts.length + ignoredNames.length > 0 || shippedDrafts.length === skills.length)
    return { drafts, ignoredNames };
  return { drafts, ignoredNames, error: describeEmptyAnswer(answer) };
}

/** Runs the user's `claude`. A signal stops the requests, and the drafts received until then are still returned. */
export async function collectModelDrafts(
  context: RequestContext,
  skills: TargetSkill[],
  checkDrafts: DraftChecker,
  model: string | undefined,
): Promise<DraftingResult> {
  printStatus(
    `Asking \`claude\` for ${formatCount(skills.length, 'rule')} in ${formatCount(createBatches(skills).length, 'request')} (${context.languages.join(', ')}). This can take a few minutes.`,
    "It receives the skills' names, descriptions and first lines, and the project's directory names and file extensions.",
    'It receives none of your prompts. --print-prompt shows the request.',
  );
  const controller = new AbortController();
  const abortRequests = (): void => controller.abort();
  for (const name of STOP_SIGNALS) process.on(name, abortRequests);
  try {
    const headlessOptions = { model, timeoutMs: REQUEST_TIMEOUT_MS, signal: controller.signal, env: process.env };
    const result = await draftWithModel(
      {
        context,
        checkDrafts,
        sendRequest: (request) => runHeadlessClaude(request, headlessOptions),
        reportProgress: printStatus,
      },
      skills,
    );
    if (controller.signal.aborted) return { ...result, error: 'interrupted' };
    return { ...result, error: result.error && `${result.error}. To use another model, see --print-prompt and --from` };
  } finally {
    for (const name of STOP_SIGNALS) process.off(name, abortRequests);
  }
}
