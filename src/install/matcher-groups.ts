import { isDeepStrictEqual } from 'node:util';
import { parse } from 'jsonc-parser';
import { toList, toRecord } from '../util/values.ts';
import { findOurHandlers, listHandlers, runsOurHook, type Settings } from './handlers.ts';
import { appendJsonValue, removeJsonValue } from './json-edit.ts';

// Pure edits of the text of a settings file.

/** The events to register, each with its matcher. */
export type Matchers = Record<string, string | undefined>;

export interface HookEvents {
  matchers: Matchers;
  /** For `init --prompts-only`. */
  promptMatchers: Matchers;
  /** Whether `handler` runs our hook and nothing else, so that replacing it loses nothing of the user's. */
  isReplaceable(handler: unknown): boolean;
}

function parseHooks(text: string): Settings {
  return toRecord(parse(text).hooks);
}

/** The events for which the settings lack our hook, or narrow it by another matcher. */
export function listUnregisteredEvents(settings: Settings, matchers: Matchers): string[] {
  return Object.entries(matchers).flatMap(([event, matcher]) => {
    const groups = toList(toRecord(settings.hooks)[event]).filter((group) => listHandlers(group).some(runsOurHook));
    const coversMatcher = (group: unknown): boolean =>
      !matcher || [undefined, '', '*', matcher].includes(toRecord(group).matcher as string);
    return groups.some(coversMatcher) ? [] : [event];
  });
}

export function isPromptsOnly(settings: Settings, { matchers, promptMatchers }: HookEvents): boolean {
  const isRegistered = (events: Matchers): boolean => listUnregisteredEvents(settings, events).length === 0;
  return isRegistered(promptMatchers) && !isRegistered(matchers);
}

/**
 * Adds our hook to each event after any others, and removes it from all other events. An event is unchanged if it is
 * up to date, or runs our hook within a command of the user's.
 */
export function registerHook(
  original: string,
  events: HookEvents,
  promptsOnly: boolean,
  createHandler: (event: string, current: Settings | undefined) => Settings,
): string {
  const matchers = promptsOnly ? events.promptMatchers : events.matchers;
  let text = 'hooks' in parse(original) ? original : appendJsonValue(original, [], {}, 'hooks');
  for (const [event, matcher] of Object.entries(matchers)) {
    const settings = structuredClone(parse(text));
    const current = findOurHandlers(settings, event);
    const expected = createHandler(event, current[0]);
    const isUpToDate =
      isDeepStrictEqual(current, [expected]) && !listUnregisteredEvents(settings, matchers).includes(event);
    if (isUpToDate || !current.every(events.isReplaceable)) continue;
    text =
      event in parseHooks(text) ? removeHandlers(text, event, events) : appendJsonValue(text, ['hooks'], [], event);
    text = appendJsonValue(text, ['hooks', event], { matcher, hooks: [expected] });
  }
  for (const event of Object.keys(parseHooks(text))) {
    if (!(event in matchers)) text = unregisterEvent(text, event, events, []);
  }
  return text;
}

/** Removes our hook, and each part that this leaves empty unless it is in `partsToKeep`. */
export function unregisterHook(original: string, events: HookEvents, partsToKeep: string[]): string {
  let text = original;
  for (const event of Object.keys(parseHooks(original))) text = unregisterEvent(text, event, events, partsToKeep);
  const isEmptied = text !== original && Object.keys(parseHooks(text)).length === 0;
  return isEmptied && !partsToKeep.includes('hooks') ? removeJsonValue(text, ['hooks']) : text;
}

/** The parts of the settings that are empty: `file`, `hooks`, or one of our events. */
export function listEmptyParts(settings: Settings, { matchers }: HookEvents): string[] {
  const events = Object.keys(matchers).map((event) => [event, toRecord(settings.hooks)[event]] as const);
  const parts = [...Object.entries({ file: settings, hooks: settings.hooks }), ...events];
  return parts.filter(([, part]) => part && Object.keys(part).length === 0).map(([name]) => name);
}

function unregisterEvent(original: string, event: string, events: HookEvents, partsToKeep: string[]): string {
  const text = removeHandlers(original, event, events);
  const isEmptied = text !== original && toList(parseHooks(text)[event]).length === 0;
  return isEmptied && !partsToKeep.includes(event) ? removeJsonValue(text, ['hooks', event]) : text;
}

function removeHandlers(text: string, event: string, events: HookEvents): string {
  const groups = parseHooks(text)[event];
  const lists = (Array.isArray(groups) ? groups : []).map((group) => toRecord(group).hooks);
  const index = lists.findIndex((handlers) => Array.isArray(handlers) && handlers.some(events.isReplaceable));
  if (index < 0) return text;
  const handlers = toList(lists[index]);
  const handlerPath = handlers.length > 1 ? ['hooks', handlers.findIndex(events.isReplaceable)] : [];
  return removeHandlers(removeJsonValue(text, ['hooks', event, index, ...handlerPath]), event, events);
}
