import { checkRules } from '../../diagnostics/check-rules.ts';
import { checkInstallation } from '../../hosts/claude/check/installation.ts';
import { reclassifyMissingPlugins } from '../../hosts/claude/check/missing-plugins.ts';
import { HOOK_EVENTS } from '../../hosts/claude/install/hook-events.ts';
import { getHostCompatibility } from '../../hosts/claude/install/host-version.ts';
import { planPluginRemoval, planRegistration, planUnregistration } from '../../hosts/claude/install/plan.ts';
import {
  checkLaunchDirectory,
  findDisablingSource,
  findRegistrations,
  loadWorkspaceSettings,
  usesPlugin,
} from '../../hosts/claude/install/status.ts';
import type { ClaudeWorkspace } from '../../hosts/claude/launch.ts';
import { listEmptyParts } from '../../install/matcher-groups.ts';
import { readSettingsFile } from '../../install/settings-file.ts';
import { applyInstallationTrust } from '../common.ts';
import type { CommandHost } from './command-host.ts';
import { readRegistrationMode } from './registration-mode.ts';

const PLUGIN_ADVICE = 'Your Claude Code can also run context-skills as a plugin, which is faster: `init --in-process`.';

export function createClaudeHost(workspace: ClaudeWorkspace): CommandHost {
  return {
    name: 'claude',
    displayName: workspace.host.displayName,
    openWorkspace: async (applyTrust) => (applyTrust ? applyInstallationTrust(workspace) : workspace),
    getMode: ({ settingsPath }) => readRegistrationMode(settingsPath, HOOK_EVENTS),
    listEmptyParts({ settingsPath }) {
      const { exists, settings } = readSettingsFile(settingsPath, HOOK_EVENTS);
      return exists ? listEmptyParts(settings, HOOK_EVENTS) : [];
    },
    planRegistration: (paths, { runtime, promptsOnly }) => planRegistration(paths, runtime, promptsOnly),
    planRemoval: (paths, partsToKeep) => [...planUnregistration(paths, partsToKeep), ...planPluginRemoval(paths)],
    async listNextSteps() {
      const isPluginSupported = getHostCompatibility('in-process plugin').status === 'supported';
      return isPluginSupported && !usesPlugin(workspace) ? [PLUGIN_ADVICE] : [];
    },
    checkLaunchDirectory: () => checkLaunchDirectory(workspace),
    isInstalled: async () =>
      usesPlugin(workspace) || findRegistrations(await loadWorkspaceSettings(workspace), workspace).length > 0,
    isDisabled: async () => findDisablingSource(await loadWorkspaceSettings(workspace), workspace) !== undefined,
    checkRules: async () => reclassifyMissingPlugins(workspace, await checkRules(workspace)),
    checkInstallation: () => checkInstallation(workspace),
  };
}
