import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { Sandbox } from '../../support/sandbox.ts';
import type { ApiRequest, Step } from '../../support/scripted-api.ts';
import { startChatCompletionsApi } from './chat-completions-api.ts';
import { type HostDriver, MODULES_DIRECTORY } from './driver.ts';

export interface CopilotOptions {
  /** Sent in one conversation, one process per prompt. */
  prompts: string[];
  /** The model's replies. Tool calls run without confirmation. */
  script?: Step[];
  model?: string;
  cwd?: string;
}

export interface CopilotResult {
  requests: ApiRequest[];
  /** The CLI's JSON output, one event per line. */
  events: { type: string; data?: Record<string, unknown> }[];
}

export const copilotDriver: HostDriver = {
  run: (sandbox, options) => runCopilot(sandbox, options as CopilotOptions),
  createShellStep,
  createWriteStep: (path) => ({ tool: 'create', input: { path, file_text: 'x' } }),
  createLoadStep: (skill) => ({ tool: 'skill', input: { skill } }),
};

export function createShellStep(command: string): { tool: string; input: Record<string, unknown> } {
  return { tool: 'bash', input: { command, description: 'Run a command' } };
}

/** Runs the real GitHub Copilot CLI offline in a trusted scratch project. Rejects on a nonzero exit code. */
export async function runCopilot(sandbox: Sandbox, options: CopilotOptions): Promise<CopilotResult> {
  const { prompts, script = [], model = 'gpt-4.1' } = options;
  sandbox.write(join(sandbox.home, '.copilot/config.json'), { trustedFolders: [sandbox.project] });
  const api = await startChatCompletionsApi(script);
  const env = {
    ...sandbox.env,
    // The CLI extracts itself into this directory on first use, so all runs share it.
    XDG_CACHE_HOME: join(MODULES_DIRECTORY, '.cache'),
    // Offline mode also disables telemetry.
    COPILOT_OFFLINE: 'true',
    COPILOT_AUTO_UPDATE: 'false',
    COPILOT_PROVIDER_BASE_URL: api.url,
    COPILOT_PROVIDER_API_KEY: 'dummy',
    COPILOT_MODEL: model,
  };
  const args = ['--session-id', randomUUID(), '--output-format', 'json', '--allow-all-tools'];
  const events: CopilotResult['events'] = [];
  try {
    for (const prompt of prompts) {
      const execution = promisify(execFile)(join(MODULES_DIRECTORY, '.bin/copilot'), [...args, `--prompt=${prompt}`], {
        cwd: options.cwd ?? sandbox.project,
        env,
        timeout: 100_000,
      });
      execution.child.stdin?.end();
      const lines = (await execution).stdout.split('\n').filter((line) => line.startsWith('{'));
      events.push(...lines.map((line) => JSON.parse(line)));
    }
    return { requests: api.requests, events };
  } finally {
    api.close();
  }
}
