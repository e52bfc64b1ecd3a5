import { createDiagnostic, type Diagnostic } from '../../../diagnostics/diagnostic.ts';
import { readSettingsFile } from '../../../install/settings-file.ts';
import { getErrorMessage } from '../../../util/strings.ts';
import { HOOK_EVENTS } from '../install/hook-events.ts';
import { getHostCompatibility } from '../install/host-version.ts';
import { getInstallPaths } from '../install/install-paths.ts';
import { PLUGIN_MODULE } from '../install/plugin-files.ts';
import {
  checkLaunchDirectory,
  findPeerHooks,
  findRegistrations,
  loadWorkspaceSettings,
  usesPlugin,
} from '../install/status.ts';
import type { ClaudeWorkspace } from '../launch.ts';
import { checkCopilotCompatibility, checkHostSupport } from './compatibility.ts';
import { checkHookPolicy, checkModeVariable } from './disabled.ts';
import { checkBundle, checkHook } from './hook.ts';

export async function checkInstallation(workspace: ClaudeWorkspace): Promise<Diagnostic[]> {
  const files = await loadWorkspaceSettings(workspace);
  const registered = findRegistrations(files, workspace);
  return [
    ...registered.flatMap(({ path, settings }) => checkHook(workspace.launch, path, settings)),
    ...(usesPlugin(workspace)
      ? checkPlugin(workspace)
      : registered.length > 0
        ? []
        : await checkMissingRegistration(workspace)),
    ...(await findPeerHooks(workspace)).map((advice) => createDiagnostic('old-hook', advice)),
    ...registered.flatMap(checkCopilotCompatibility),
    ...checkHostSupport(registered),
    ...checkHookPolicy(files, registered, workspace),
    ...checkModeVariable(files, workspace),
  ];
}

async function checkMissingRegistration(workspace: ClaudeWorkspace): Promise<Diagnostic[]> {
  const file = getInstallPaths(workspace.launch, workspace.project, false).settingsPath;
  try {
    readSettingsFile(file, HOOK_EVENTS);
  } catch (error) {
    const message = `Claude Code cannot use these settings: ${getErrorMessage(error)}`;
    return [createDiagnostic('unregistered', { file, message, fix: 'fix the file, then run `context-skills init`' })];
  }
  const [directoryProblem] = await checkLaunchDirectory(workspace);
  return [
    createDiagnostic(
      'unregistered',
      directoryProblem ?? { file, message: 'the hook is not registered', fix: 'run `context-skills init`' },
    ),
  ];
}

function checkPlugin({ launch, project }: ClaudeWorkspace): Diagnostic[] {
  const file = getInstallPaths(launch, project, true).pluginDirectory;
  const compatibility = getHostCompatibility('in-process plugin');
  const fix = 'update Claude Code, or run `context-skills init --user`';
  return [
    ...checkBundle(`${file}/${PLUGIN_MODULE}`, 'plugin.js', 'run `context-skills init --in-process`'),
    ...(compatibility.status === 'supported'
      ? []
      : [createDiagnostic(`host-${compatibility.status}`, { file, message: compatibility.message, fix })]),
  ];
}
