import { createDiagnostic, type Diagnostic } from '../../../diagnostics/diagnostic.ts';
import { toList } from '../../../util/values.ts';
import { isDisabledByUser, SDK_MODE } from '../../../workspace/launch.ts';
import { resolveModeVariable, usesPlugin } from '../install/status.ts';
import type { ClaudeWorkspace } from '../launch.ts';
import type { LoadedSettingsFile } from '../settings.ts';

/** Checks the settings that stop a correctly registered hook. `registrations` is the part of `files` that registers it. */
export function checkHookPolicy(
  files: LoadedSettingsFile[],
  registrations: LoadedSettingsFile[],
  workspace: ClaudeWorkspace,
): Diagnostic[] {
  // A hook in managed settings is exempt from everything but a managed `disableAllHooks`.
  const isManagedHook = registrations.some(({ isManaged }) => isManaged);
  const managedFiles = files.filter(({ isManaged }) => isManaged);
  const findings: Diagnostic[] = [];

  const disablingFile = findEnablingFile(isManagedHook ? managedFiles : files, 'disableAllHooks');
  if (disablingFile) {
    const message = '`disableAllHooks` disables the hook';
    findings.push(createDiagnostic('hooks-disabled', { file: disablingFile, message, fix: 'remove that setting' }));
  }
  if (isManagedHook) return findings;

  // The plugin is installed in the personal skills directory, so a restriction on skills blocks it too.
  const surfaces = usesPlugin(workspace) ? ['hooks', 'skills'] : ['hooks'];
  for (const key of ['allowManagedHooksOnly', 'strictPluginOnlyCustomization']) {
    const file = findEnablingFile(managedFiles, key, surfaces);
    if (!file) continue;
    const message = `\`${key}\` in managed settings blocks the hook`;
    const fix = 'ask your administrator to register the hook in managed settings';
    findings.push(createDiagnostic('hooks-disabled', { file, message, fix }));
  }
  return findings;
}

/** The path of the highest-precedence file that sets `key`, if its value is `true` or lists one of `surfaces`. */
function findEnablingFile(files: LoadedSettingsFile[], key: string, surfaces: unknown[] = []): string | undefined {
  const file = files.findLast(({ settings }) => settings[key] !== undefined);
  const isEnabled = toList(file?.settings[key]).some((value) => value === true || surfaces.includes(value));
  return isEnabled ? file?.path : undefined;
}

export function checkModeVariable(files: LoadedSettingsFile[], workspace: ClaudeWorkspace): Diagnostic[] {
  const { value, source: file } = resolveModeVariable(files, workspace);
  if (isDisabledByUser({ CONTEXT_SKILLS: value })) {
    return [
      createDiagnostic('switched-off', {
        file,
        message: 'CONTEXT_SKILLS=off disables the hook',
        fix: 'unset it',
      }),
    ];
  }
  if (value !== SDK_MODE) return [];
  const message = 'CONTEXT_SKILLS=sdk disables the installed hook; child processes inherit it from `withSkillTriggers`';
  return [createDiagnostic('switched-off', { file, message, fix: 'unset it before you start Claude Code' })];
}
