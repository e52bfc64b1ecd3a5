import { createDiagnostic, type Diagnostic } from '../../diagnostics/diagnostic.ts';
import type { ClaudeWorkspace } from '../../hosts/claude/launch.ts';
import { hasToolCondition, isEnabled } from '../../rules/rule.ts';
import { listInstallScopes } from '../common.ts';
import type { CommandHost } from '../hosts/command-host.ts';

const SUGGESTION = 'No rule watches tool calls. `context-skills init --prompts-only` saves a process for each call.';

/** Compares what the rules need with the events that the hook is registered for. */
export function checkRegistrationMode(
  workspace: ClaudeWorkspace,
  hosts: CommandHost[],
): { diagnostics: Diagnostic[]; suggestions: string[] } {
  const enabledRules = workspace.ruleSet.rules.filter(isEnabled);
  const toolRules = enabledRules.filter(({ triggers }) => triggers.some(hasToolCondition));
  const diagnostics: Diagnostic[] = [];
  let watchesTools = false;
  for (const host of hosts) {
    const scopes = listInstallScopes(workspace).filter((paths) => host.getMode(paths) !== 'none');
    const fullScopes = scopes.filter((paths) => host.getMode(paths) === 'full');
    // A personal hook also serves projects whose rules are unknown here.
    watchesTools ||= fullScopes.some(({ isPersonal }) => !isPersonal);
    if (!scopes[0] || fullScopes.length > 0) continue;
    const fix = `run \`context-skills init --no-prompts-only${scopes[0].isPersonal ? ' --user' : ''} --host ${host.name}\``;
    for (const { path, rules } of workspace.ruleSet.files) {
      for (const { name, line } of rules.filter((rule) => toolRules.includes(rule))) {
        const message = `the rule "${name}" watches tool calls, but the hook is registered only for prompts in ${host.displayName}`;
        diagnostics.push(createDiagnostic('never-fires', { file: path, line, message, fix }));
      }
    }
  }
  const isSuggested = watchesTools && enabledRules.length > 0 && toolRules.length === 0;
  return { diagnostics, suggestions: isSuggested ? [SUGGESTION] : [] };
}
