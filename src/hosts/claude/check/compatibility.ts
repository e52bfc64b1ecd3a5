import { createDiagnostic, type Diagnostic } from '../../../diagnostics/diagnostic.ts';
import { findOurHandlers } from '../../../install/handlers.ts';
import { SHELL_FALLBACK } from '../install/handler.ts';
import { getHostCompatibility } from '../install/host-version.ts';
import { MATCHERS } from '../protocol.ts';
import type { LoadedSettingsFile } from '../settings.ts';
import { getSettingsErrors } from './settings-validation.ts';

/** Checks that the `claude` on the PATH, if there is one, accepts the files that register the command hook. */
export function checkHostSupport(registrations: LoadedSettingsFile[]): Diagnostic[] {
  const file = registrations[0]?.path;
  if (!file) return [];
  const compatibility = getHostCompatibility('command hook');
  switch (compatibility.status) {
    case 'unknown':
      return [];
    case 'too-old': {
      const fix = 'update Claude Code, or run `context-skills uninstall`';
      return [createDiagnostic('host-too-old', { file, message: compatibility.message, fix })];
    }
    case 'supported':
      return registrations.filter(({ isManaged }) => !isManaged).flatMap(checkSettingsValues);
  }
}

function checkSettingsValues({ path: file, settings }: LoadedSettingsFile): Diagnostic[] {
  const errors = getSettingsErrors(settings);
  if (!errors) {
    const message = 'the `claude` on the PATH returned no validation result for this file';
    return [createDiagnostic('host-unknown', { file, message, fix: 'update Claude Code, or run `claude doctor`' })];
  }
  return errors.map(({ path, message }) =>
    createDiagnostic('invalid-settings', {
      file,
      message: `Claude Code skips the hook because ${JSON.stringify(path)} is invalid: ${message}`,
      fix: 'correct or remove that value',
    }),
  );
}

export function checkCopilotCompatibility({ path: file, settings }: LoadedSettingsFile): Diagnostic[] {
  const handlers = Object.keys(MATCHERS).flatMap((event) => findOurHandlers(settings, event));
  const fallbackKeys = Object.keys(SHELL_FALLBACK);
  if (handlers.every((handler) => !handler.args || fallbackKeys.every((key) => handler[key]))) return [];
  const message = "GitHub Copilot CLI runs the hook's entries without `args`, and then denies every tool call";
  const fix = 'run `context-skills init` again, or add "bash": "exit 0" and "powershell": "exit 0" to each entry';
  return [createDiagnostic('outdated', { file, message, fix })];
}
