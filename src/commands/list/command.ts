import { isEnabled } from '../../rules/rule.ts';
import { UNAVAILABLE_MESSAGES } from '../../skills/skill.ts';
import {
  color,
  formatPath,
  formatTable,
  printJson,
  printLines,
  printProblems,
  reportRuleProblems,
} from '../../terminal/output.ts';
import { escapeControls } from '../../util/strings.ts';
import { toList } from '../../util/values.ts';
import { type CommonOptions, type ExitCode, openCommandWorkspace } from '../common.ts';
import { selectHosts } from '../hosts/select-hosts.ts';

export async function runListCommand(options: CommonOptions & { host?: string }): Promise<ExitCode> {
  const [host] = await selectHosts(await openCommandWorkspace(options), toList(options.host));
  const workspace = await host.openWorkspace(false);
  const { files, rules } = workspace.ruleSet;
  const pathByRule = new Map(
    files.flatMap(({ path, rules: fileRules }) => fileRules.map((rule) => [rule, path] as const)),
  );
  const ruleByName = new Map(rules.toReversed().map((rule) => [rule.name, rule]));

  const skills = (await workspace.getCatalog().listSkills()).map(
    ({ name, aliases, origin, path, blockReason, isConditional }) => {
      const rule = [name, ...aliases].map((alias) => ruleByName.get(alias)).find(Boolean);
      return {
        name,
        aliases,
        origin,
        path: path ?? null,
        invocable: !blockReason,
        note: blockReason
          ? UNAVAILABLE_MESSAGES[blockReason].cause.replace(/^is /, '')
          : isConditional
            ? 'once a file matches its `paths`'
            : null,
        rule: rule ? { file: pathByRule.get(rule) ?? '', line: rule.line, enabled: isEnabled(rule) } : null,
      };
    },
  );

  const rows = skills.map(({ name, origin, invocable, note, rule }) => [
    escapeControls(name),
    origin,
    invocable ? `yes${note ? `, ${note}` : ''}` : color.yellow(`no: ${note}`),
    rule ? `${formatPath(rule.file, workspace)}:${rule.line}${rule.enabled ? '' : ' (off)'}` : color.dim('none'),
  ]);
  if (options.json) printJson({ skills });
  else
    printLines(
      ...formatTable([['skill', 'origin', 'model may invoke', 'rule'].map((title) => color.bold(title)), ...rows]),
    );
  const warnings = [...workspace.limitWarnings].map((message) => ({ file: workspace.launch.directory, message }));
  printProblems(warnings, 'warning', workspace);
  return reportRuleProblems(workspace) ? 1 : 0;
}
