import { createDiagnostic, type Diagnostic } from '../../../diagnostics/diagnostic.ts';
import type { ClaudeWorkspace } from '../launch.ts';
import { mergeEntries, readJson, readSettings } from '../settings.ts';
import { listEnabledPlugins } from '../skills/plugins.ts';

/** Replaces `unknown-skill` with `plugin-not-installed` where the project enables the skill's plugin. */
export async function reclassifyMissingPlugins(
  workspace: ClaudeWorkspace,
  diagnostics: Diagnostic[],
): Promise<Diagnostic[]> {
  const missingIds = await listMissingPluginIds(workspace);
  return diagnostics.map((diagnostic) => {
    const { kind, file, line } = diagnostic;
    if (kind !== 'unknown-skill') return diagnostic;
    const rules = workspace.ruleSet.files.find(({ path }) => path === file)?.rules ?? [];
    const namesOnLine = rules.filter((rule) => rule.line === line).map(({ name }) => name);
    const name = namesOnLine.find((candidate) => diagnostic.message.includes(`"${candidate}"`));
    const pluginId = missingIds.find((id) => name?.startsWith(`${getPluginName(id)}:`));
    if (!pluginId) return diagnostic;
    return createDiagnostic('plugin-not-installed', {
      file,
      line,
      message: `the skill "${name}" cannot be checked: the project enables the plugin ${pluginId}, which is not installed`,
      fix: 'install it with /plugin in Claude Code',
    });
  });
}

async function listMissingPluginIds(workspace: ClaudeWorkspace): Promise<string[]> {
  const { fileSystem, launch, project } = workspace;
  const projectSettings = await readJson(fileSystem, `${project.root}/.claude/settings.json`);
  const settings = await readSettings(fileSystem, launch, project);
  const effectiveEntries = mergeEntries(settings, 'enabledPlugins');
  const installedNames = (await listEnabledPlugins(workspace, settings, [])).map(({ name }) => name);
  return [...mergeEntries([projectSettings], 'enabledPlugins').keys()].filter(
    (id) => effectiveEntries.get(id) === true && !installedNames.includes(getPluginName(id)),
  );
}

function getPluginName(pluginId: string): string {
  return pluginId.replace(/@.*/s, '');
}
