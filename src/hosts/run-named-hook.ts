import { codexHost } from './codex/definition.ts';
import { copilotHost } from './copilot/definition.ts';
import { geminiHost } from './gemini/definition.ts';
import type { HostDefinition } from './host-definition.ts';
import { runHostHook } from './run-host-hook.ts';

const HOSTS: Record<string, HostDefinition> = { codex: codexHost, copilot: copilotHost, gemini: geminiHost };

export function runNamedHook(name: string, scope: string | undefined): Promise<void> {
  const host = HOSTS[name];
  if (!host) throw new Error(`unknown host "${name}"; expected one of ${Object.keys(HOSTS).join(', ')}`);
  return runHostHook(host, scope);
}
