import { setFlagsFromString } from 'node:v8';
import type { Workspace } from '../../engine/workspace.ts';
import { createMemoryCache } from '../../platform/file-system.ts';
import { createNodeFileSystem } from '../../platform/node/file-system.ts';
import { UNAVAILABLE_MESSAGES } from '../../skills/skill.ts';
import { color, formatPath, formatTable, printJson, printLines, reportRuleProblems } from '../../terminal/output.ts';
import { escapeControls, formatCount } from '../../util/strings.ts';
import { type CommonOptions, type ExitCode, openCommandWorkspace } from '../common.ts';
import { type ReplayReport, replayHistory, type SkillReport } from './replay-history.ts';
import type { SampledCount } from './statistics.ts';

export interface ReplayOptions extends CommonOptions {
  auto?: boolean;
}

export async function runReplayCommand(options: ReplayOptions): Promise<ExitCode> {
  // Without this flag, garbage from long lines grows the V8 heap to several times its live size.
  setFlagsFromString('--optimize-for-size');
  const workspace = await openCommandWorkspace(options, createNodeFileSystem(createMemoryCache()));
  const hasRuleErrors = reportRuleProblems(workspace);
  let currentStatus = '';
  function showStatus(status: string): void {
    if (process.stderr.isTTY && status !== currentStatus) {
      process.stderr.write(`\r${' '.repeat(currentStatus.length)}\r${status}`);
    }
    currentStatus = status;
  }
  const report = await replayHistory(workspace, options.auto ?? false, (fraction) =>
    showStatus(`Reading transcripts: ${Math.floor(fraction * 100)}%`),
  ).finally(() => showStatus(''));

  if (options.json) printJson(report);
  else printLines(...formatReport(report, workspace), ...formatSkippedCounts(report));
  return hasRuleErrors ? 1 : 0;
}

function formatReport(report: ReplayReport, workspace: Workspace): string[] {
  const { searched, conversations, prompts, measured, auto, skills } = report;
  if (prompts === 0) {
    return [`No transcripts with prompts of this project were found in ${formatPath(searched, workspace)}.`];
  }
  const lines = [`Replayed ${formatCount(prompts, 'prompt')} from ${formatCount(conversations, 'conversation')}.`];
  if (workspace.ruleSet.files.length === 0) lines.push('There is no rule file yet. Run `context-skills init`.');
  if (auto) {
    const suggestionCount = skills.reduce((sum, skill) => sum + skill.auto.count, 0);
    lines.push(`auto would suggest a skill on ${formatCount(suggestionCount, 'prompt')}.`);
  }
  if (measured < prompts) lines.push(`Keywords are evaluated on ${measured} prompts from the latest conversations.`);
  const unmatchedNames: string[] = [];
  for (const skill of skills) {
    const details = formatSkillDetails(skill, prompts);
    if (details.length > 0) lines.push('', formatSkillHeading(skill), ...details.map(indentLine));
    else if (skill.hasRule) unmatchedNames.push(escapeControls(skill.name));
  }
  if (unmatchedNames.length > 0) lines.push('', `Never matched: ${unmatchedNames.join(', ')}`);
  return lines;
}

function formatSkillHeading({ name, hasRule, unavailable }: SkillReport): string {
  const heading = color.bold(color.green(escapeControls(name)));
  if (unavailable)
    return `${heading} ${color.dim(`${UNAVAILABLE_MESSAGES[unavailable].cause}, so the hook would skip it`)}`;
  return hasRule ? heading : `${heading} ${color.dim('has no rule')}`;
}

function formatSkillDetails(skill: SkillReport, promptCount: number): string[] {
  const { fires, toolCalls, crowdedOut, misses, keywords, typed, named, auto } = skill;
  const repeats = fires.repeats > 0 ? `, ${fires.repeats} of them suppressed as repeats` : '';
  const percentage = ((fires.count / promptCount) * 100).toFixed(1);
  const lines = formatSampledCount(fires, `matches ${formatCount(fires.count, 'prompt')} (${percentage}%)${repeats}`);
  if (toolCalls > 0) lines.push(`matches ${formatCount(toolCalls, 'tool call')}`);
  if (crowdedOut > 0) lines.push(`excluded by its group or maxSkills on ${formatCount(crowdedOut, 'prompt')}`);
  if (named.count > 0) {
    lines.push(`suggested by the hook ${formatCount(named.count, 'time')}; Claude loaded it after ${named.loaded}`);
  }
  if (typed > 0) lines.push(`typed as a command ${formatCount(typed, 'time')}`);
  const autoSummary = `auto would suggest it on ${formatCount(auto.count, 'prompt')}; Claude loaded it after ${auto.loaded}`;
  lines.push(...formatSampledCount(auto, autoSummary));
  lines.push(...formatSampledCount(misses, `loaded after ${formatCount(misses.count, 'prompt')} that no rule matches`));
  if (keywords.length > 0) {
    const rows = keywords.map(({ keyword, under, catches, extra }) => [
      `${under}: ${keyword}`,
      `matches ${catches}`,
      formatCount(extra, 'other prompt'),
    ]);
    lines.push('keywords that would match them', ...formatTable(rows).map(indentLine));
  }
  return lines;
}

function formatSampledCount({ count, samples }: SampledCount, summary: string): string[] {
  if (count === 0) return [];
  return [summary, ...samples.map((sample) => indentLine(color.dim(`> ${escapeControls(sample)}`)))];
}

function formatSkippedCounts({ skipped: { files, ...lineCounts } }: ReplayReport): string[] {
  const counts = [
    ...Object.entries(lineCounts).map(([reason, count]) => [count, `${reason} line`] as const),
    [files, 'unreadable file'] as const,
  ];
  const parts = counts.filter(([count]) => count > 0).map(([count, noun]) => formatCount(count, noun));
  return parts.length > 0 ? ['', `Skipped ${parts.join(', ')}.`] : [];
}

function indentLine(line: string): string {
  return `  ${line}`;
}
