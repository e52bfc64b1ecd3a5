import { toList, toRecord, toStringList } from '../util/values.ts';

// Every host registers hooks as `{ hooks: { EVENT: [{ matcher, hooks: [HANDLER] }] } }`.

export type Settings = Record<string, unknown>;

export const HOOK_FILE = 'context-skills.cjs';

/** The handlers in one event's list of matcher groups. */
export function listHandlers(groups: unknown): Settings[] {
  return toList(groups).flatMap((group) => toList(toRecord(group).hooks).map(toRecord));
}

export function getCommandLine(handler: unknown): string[] {
  const { command, args } = toRecord(handler);
  return [...toStringList(command), ...toStringList(args)];
}

export function runsOurHook(handler: unknown): boolean {
  return getCommandLine(handler).some((part) => /(^|[\\/\s"'])context-skills\.cjs($|[\s"'])/.test(part));
}

export function findOurHandlers(settings: Settings, event: string): Settings[] {
  return listHandlers(toRecord(settings.hooks)[event]).filter(runsOurHook);
}

export function mentionsHook(settings: Settings): boolean {
  return Object.keys(toRecord(settings.hooks)).some((event) => findOurHandlers(settings, event).length > 0);
}
