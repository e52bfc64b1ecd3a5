import { simulateInput } from '../../engine/dry-run.ts';
import type { EventResult } from '../../engine/handle-event.ts';
import type { DryRunInput } from '../../rules/rule.ts';
import { printError, printJson, printLines, printProblems, reportRuleProblems } from '../../terminal/output.ts';
import { getErrorMessage } from '../../util/strings.ts';
import { toList } from '../../util/values.ts';
import { type CommonOptions, type ExitCode, openCommandWorkspace, UsageError } from '../common.ts';
import { selectHosts } from '../hosts/select-hosts.ts';
import { type InputOptions, parseInputLine, readArgumentInput, splitLines } from './read-input.ts';
import { formatJsonReport, formatTextReport } from './report.ts';

export interface MatchOptions extends CommonOptions, InputOptions {
  explain?: boolean;
  jsonl?: boolean;
  host?: string;
}

export async function runMatchCommand(words: string[], options: MatchOptions): Promise<ExitCode> {
  if (options.jsonl && words.length > 0) throw new UsageError('--jsonl reads its prompts from standard input');
  const [host] = await selectHosts(await openCommandWorkspace(options), toList(options.host));
  const workspace = await host.openWorkspace(true);
  let hasErrors = reportRuleProblems(workspace);
  printProblems(
    [...toList(workspace.ruleSet.trustWarning), ...(await host.checkLaunchDirectory())],
    'warning',
    workspace,
  );
  const isDisabled = await host.isDisabled();

  async function evaluateInput(input: DryRunInput): Promise<EventResult[]> {
    const results = isDisabled ? [] : await simulateInput(workspace, input);
    const errors = results.flatMap(({ limitNotices }) => limitNotices);
    for (const message of errors) printError(message);
    hasErrors ||= errors.length > 0;
    return results;
  }

  if (options.jsonl) {
    let lineNumber = 0;
    for await (const line of splitLines(process.stdin.setEncoding('utf8'))) {
      lineNumber++;
      if (!line.trim()) continue;
      try {
        printJson(formatJsonReport(await evaluateInput(parseInputLine(line, options)), options.explain));
      } catch (error) {
        // Print a result anyway, so that each output line corresponds to an input line.
        printError(`line ${lineNumber}: ${getErrorMessage(error)}`);
        printJson({ ...formatJsonReport([]), error: getErrorMessage(error) });
        hasErrors = true;
      }
    }
  } else {
    const input = await readArgumentInput(words, options);
    const results = await evaluateInput(input);
    if (options.json) printJson(formatJsonReport(results, options.explain));
    else printLines(...formatTextReport(workspace, input.prompt ?? '', results, options.explain));
  }
  return hasErrors ? 1 : 0;
}
