import { parse } from 'jsonc-parser';
import { readFileText } from '../../install/changes.ts';
import { mentionsHook } from '../../install/handlers.ts';
import { type HookEvents, isPromptsOnly } from '../../install/matcher-groups.ts';
import { toRecord } from '../../util/values.ts';
import type { RegistrationMode } from './command-host.ts';

/** Tolerates syntax errors, so that one host's damaged settings do not stop a command for another host. */
export function readRegistrationMode(settingsPath: string, events: HookEvents): RegistrationMode {
  const settings = toRecord(parse(readFileText(settingsPath)?.trim() ?? ''));
  if (!mentionsHook(settings)) return 'none';
  return isPromptsOnly(settings, events) ? 'prompts-only' : 'full';
}
