import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempDisposableSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import type { SDKSettingsParseError } from '@anthropic-ai/claude-agent-sdk';
import { toList, toRecord } from '../../../util/values.ts';
import { listHandlers, runsOurHook, type Settings } from '../settings.ts';

// Claude Code validates the settings; we only ask for its result.

const HOST_ARGUMENTS = [
  '--print',
  '--bare',
  '--no-session-persistence',
  '--strict-mcp-config',
  '--setting-sources=project',
  '--input-format=stream-json',
  '--output-format=stream-json',
  '--verbose',
];
const REQUEST = { type: 'control_request', request_id: 'check', request: { subtype: 'get_settings' } };
const SENTINEL_KEY = '$schema';
const PLACEHOLDER_HANDLER = { type: 'command', command: 'exit 0' };

/**
 * The errors for which the `claude` on the PATH skips `settings` or our handlers in it. Returns `undefined` if that
 * `claude` does not report validation errors.
 */
export function getSettingsErrors(settings: Settings): SDKSettingsParseError[] | undefined {
  const { hooks, originalPaths } = copyHandlersToPreToolUse(toRecord(settings.hooks));
  // The settings may come from a cloned repository. The invalid sentinel makes the host report every error but apply
  // no `env`, helper command or hook. It applies `sandbox` even from an invalid file, so that is disabled.
  const copy: Settings = { ...settings, hooks, [SENTINEL_KEY]: 0 };
  const sandbox = toRecord(settings.sandbox);
  if (sandbox.enabled === true) copy.sandbox = { ...sandbox, enabled: false };

  const errors = requestSettingsErrors(copy);
  if (!errors.some(({ path }) => path === SENTINEL_KEY)) return undefined;

  const errorsByPath = new Map<string, SDKSettingsParseError>();
  for (const { path, message } of errors) {
    if (path === SENTINEL_KEY && typeof (settings[SENTINEL_KEY] ?? '') === 'string') continue;
    // The host reports an invalid handler twice: as a whole, and by field.
    if (errors.some((other) => other.path.startsWith(`${path}.`))) continue;
    const originalPath = path.replace(/^hooks\.PreToolUse\.\d+/, (prefix) => originalPaths.get(prefix) ?? prefix);
    errorsByPath.set(originalPath, { path: originalPath, message });
  }
  return [...errorsByPath.values()];
}

/** The host reports an invalid handler under `PreToolUse`, but drops it silently under our other events. */
function copyHandlersToPreToolUse(hooks: Settings): { hooks: Settings; originalPaths: Map<string, string> } {
  const originalPaths = new Map<string, string>();
  const { PreToolUse = [], ...otherEvents } = hooks;
  if (!Array.isArray(PreToolUse)) return { hooks, originalPaths };

  const groups: unknown[] = [...PreToolUse];
  for (const [event, eventGroups] of Object.entries(otherEvents)) {
    for (const [index, group] of toList(eventGroups).entries()) {
      const handlers = listHandlers(group);
      if (!handlers.some(runsOurHook)) continue;
      originalPaths.set(`hooks.PreToolUse.${groups.length}`, `hooks.${event}.${index}`);
      groups.push({
        ...toRecord(group),
        hooks: handlers.map((handler) => (runsOurHook(handler) ? handler : PLACEHOLDER_HANDLER)),
      });
    }
  }
  return { hooks: { ...hooks, PreToolUse: groups }, originalPaths };
}

/** Starts the host in a temporary project, with an empty config directory, no credentials and no prompt. */
function requestSettingsErrors(settings: Settings): SDKSettingsParseError[] {
  using temporaryDirectory = mkdtempDisposableSync(`${tmpdir()}/context-skills-check-`);
  const directory = temporaryDirectory.path;
  mkdirSync(`${directory}/.claude`);
  writeFileSync(`${directory}/.claude/settings.json`, JSON.stringify(settings));
  const inheritedVariables = Object.entries(process.env).filter(([name]) => !/^(?:CLAUDE|ANTHROPIC)/.test(name));
  const { stdout } = spawnSync('claude', HOST_ARGUMENTS, {
    cwd: directory,
    env: {
      ...Object.fromEntries(inheritedVariables),
      CLAUDE_CONFIG_DIR: `${directory}/config`,
      CLAUDE_CODE_TMPDIR: directory,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    },
    input: `${JSON.stringify(REQUEST)}\n`,
    encoding: 'utf8',
    timeout: 10_000,
  });
  const line = stdout?.split('\n').find((candidate) => candidate.startsWith('{"type":"control_response"'));
  const errors: SDKSettingsParseError[] = JSON.parse(line ?? '{}').response?.response?.errors ?? [];
  // The host also loads managed settings, whose errors are not this file's.
  return errors.filter(({ file }) => /[\\/]\.claude[\\/]settings\.json$/.test(file ?? ''));
}
