import { runExample } from '../../diagnostics/examples.ts';
import { isolateRules } from '../../engine/dry-run.ts';
import type { Workspace } from '../../engine/workspace.ts';
import { listProblems, mergeLayers } from '../../rules/load.ts';
import { type DryRunInput, isEnabled } from '../../rules/rule.ts';
import { color, formatPath, printJson, printLines, reportRuleProblems } from '../../terminal/output.ts';
import { escapeControls, formatCount, truncateText } from '../../util/strings.ts';
import { toList } from '../../util/values.ts';
import { type CommonOptions, type ExitCode, openCommandWorkspace } from '../common.ts';

interface Failure extends DryRunInput {
  file: string;
  line: number;
  skill: string;
  expected: 'fire' | 'silent';
  reason: string;
}

export async function runTestCommand(options: CommonOptions): Promise<ExitCode> {
  const workspace = await openCommandWorkspace(options);
  const failures: Failure[] = [];
  let exampleCount = 0;
  for (const file of workspace.ruleSet.files) {
    // The project's examples run against the project's rules only, so that the result is the same on every machine.
    const isolated = isolateRules(workspace, file.layer === 'project' ? mergeLayers([file]) : workspace.ruleSet);
    const activeRules = new Set(isolated.ruleSet.rules.filter(isEnabled));
    for (const { name, examples = [] } of file.rules.filter((rule) => activeRules.has(rule))) {
      exampleCount += examples.length;
      for (const example of examples) {
        const reason = await runExample(isolated, name, example);
        if (!reason) continue;
        const { shouldFire, ...input } = example;
        failures.push({ file: file.path, ...input, skill: name, expected: shouldFire ? 'fire' : 'silent', reason });
      }
    }
  }

  const passed = exampleCount - failures.length;
  const summary =
    exampleCount === 0
      ? 'No rule has `examples` to run.'
      : `${formatCount(exampleCount, 'example')}: ${passed} passed, ${failures.length} failed`;
  if (options.json) printJson({ passed, failed: failures.length, failures, problems: listProblems(workspace.ruleSet) });
  else printLines(...failures.flatMap((failure) => formatFailure(failure, workspace)), summary);
  return reportRuleProblems(workspace) || failures.length > 0 ? 1 : 0;
}

function formatFailure({ file, line, skill, expected, reason, ...input }: Failure, workspace: Workspace): string[] {
  const location = color.bold(`${formatPath(file, workspace)}:${line}`);
  const lines = [`${location}: ${color.red(skill)} should ${expected === 'fire' ? 'fire' : 'stay silent'}`];
  for (const [key, value] of Object.entries(input)) {
    const items = toList(value);
    if (items.length > 0) lines.push(`  ${key}: ${escapeControls(truncateText(items.join(', '), 200))}`);
  }
  return [...lines, `  reason: ${escapeControls(reason)}`, ''];
}
