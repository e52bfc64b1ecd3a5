import { AUTOMATED_PROMPT_REASON, listSkippedSkills } from '../../diagnostics/skip-reasons.ts';
import type { Action } from '../../engine/compute-decision.ts';
import type { EventResult } from '../../engine/handle-event.ts';
import type { SkillSelection } from '../../engine/select-skills.ts';
import type { Workspace } from '../../engine/workspace.ts';
import { formatEvidence } from '../../matching/results.ts';
import type { Ranking } from '../../ranking/rank-skills.ts';
import { listProblems } from '../../rules/load.ts';
import { color, formatTable } from '../../terminal/output.ts';
import { escapeControls } from '../../util/strings.ts';
import { formatExcerpts } from './excerpts.ts';

export function formatJsonReport(results: EventResult[], explain = false): object {
  const selected = results.flatMap((result) => result.selected);
  return {
    skills: selected
      .filter(({ name }, index) => selected.findIndex((other) => other.name === name) === index)
      .map((selection) => {
        const { name, rule, evidence, isPreloaded } = selection;
        const preload = rule?.preload && {
          preloaded: Boolean(isPreloaded),
          preloadReason: getPreloadFailure(selection),
        };
        return { name, via: rule ? 'rule' : 'auto', evidence, ...preload };
      }),
    skipped: listSkippedSkills(results, explain),
    context: results.flatMap(({ action }) => (action.type === 'none' ? [] : action.text)).join('\n') || null,
    auto: explain ? getRanking(results) : undefined,
  };
}

export function formatTextReport(
  workspace: Workspace,
  prompt: string,
  results: EventResult[],
  explain = false,
): string[] {
  const lines = results.flatMap(({ selected }) => selected.flatMap((selection) => formatSelection(selection, prompt)));
  const skippedRows = listSkippedSkills(results, explain).map(({ name, reason }) => [name, reason].map(escapeControls));
  if (lines.length === 0) lines.push(formatEmptyResult(workspace, results, explain || skippedRows.length > 0));
  if (skippedRows.length > 0) lines.push(...formatSection(color.bold('Not selected:'), formatTable(skippedRows)));
  const ranking = explain ? getRanking(results) : undefined;
  if (ranking) lines.push(...formatRanking(ranking));
  return [...lines, ...results.flatMap(({ action }) => formatAction(action, workspace))];
}

function getRanking([result]: EventResult[]): Ranking | undefined {
  return result?.evaluation.type === 'evaluated' ? result.evaluation.ranking : undefined;
}

function formatSelection(selection: SkillSelection, prompt: string): string[] {
  const { name, rule, evidence } = selection;
  const summary = rule
    ? formatEvidence(evidence)
    : `auto: ${escapeControls(evidence.map(({ text }) => text).join(', '))}`;
  const details = formatExcerpts(prompt, evidence);
  if (evidence.some(({ inPreviousReply }) => inPreviousReply))
    details.push('the prompt accepts an offer in the previous reply');
  const preloadFailure = getPreloadFailure(selection);
  if (preloadFailure) details.push(`not preloaded, because ${escapeControls(preloadFailure)}`);
  return [`${color.bold(color.green(name))}  ${color.dim(summary)}`, ...indentLines(details)];
}

function getPreloadFailure({ preload, isPreloaded }: SkillSelection): string | undefined {
  if (!preload || isPreloaded) return undefined;
  return preload.type === 'unsupported'
    ? preload.reason
    : "it does not fit into the host's output limit with the other skills";
}

function formatRanking({ reason, candidates }: Ranking): string[] {
  const rows = candidates.map(({ name, score, words }) => [name, score.toFixed(2), escapeControls(words.join(', '))]);
  return formatSection(`${color.bold('auto:')} ${escapeControls(reason)}`, formatTable(rows));
}

function formatAction(action: Action, { host }: Workspace): string[] {
  if (action.type === 'none') return [];
  const heading =
    action.type === 'deny' ? 'The tool call is denied once, with this reason:' : `Context for ${host.displayName}:`;
  return formatSection(color.bold(heading), action.text.split('\n').map(escapeControls));
}

function formatEmptyResult({ ruleSet }: Workspace, results: EventResult[], hasReasons: boolean): string {
  if (results.some(({ skipped }) => skipped.length > 0)) return 'No skills were selected.';
  if (results.length === 0) return 'No rules matched: CONTEXT_SKILLS=off disables the hook.';
  if (ruleSet.files.length === 0) return 'No rules matched: there is no rule file. Run `context-skills init`.';
  if (results[0]?.evaluation.type === 'automated-prompt') return `No rules matched: ${AUTOMATED_PROMPT_REASON}.`;
  if (ruleSet.rules.length === 0 && !ruleSet.options.auto) {
    return `No rules matched: ${listProblems(ruleSet).length > 0 ? 'no rule is valid' : 'there are no rules yet'}.`;
  }
  return hasReasons ? 'No rules matched.' : 'No rules matched. Add --explain to see why.';
}

function formatSection(heading: string, lines: string[]): string[] {
  return ['', heading, ...indentLines(lines)];
}

function indentLines(lines: string[]): string[] {
  return lines.map((line) => `  ${line}`);
}
