import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { promisify } from 'node:util';
import type { Sandbox } from '../../support/sandbox.ts';
import { type DriverOptions, type DriverStep, type HostDriver, MODULES_DIRECTORY, startServer } from './driver.ts';

const OFFLINE_SETTINGS = {
  general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
  privacy: { usageStatisticsEnabled: false },
  telemetry: { enabled: false },
  security: { auth: { selectedType: 'gemini-api-key' } },
};

export const geminiDriver: HostDriver = {
  run: runGemini,
  createShellStep: (command) => ({ tool: 'run_shell_command', input: { command, description: 'Run a command' } }),
  createWriteStep: (path) => ({ tool: 'write_file', input: { file_path: path, content: 'x' } }),
  createLoadStep: (name) => ({ tool: 'activate_skill', input: { name } }),
};

function formatResponse(step: DriverStep): string {
  const part =
    typeof step === 'string'
      ? { text: step }
      : { functionCall: { id: randomUUID(), name: step.tool, args: step.input } };
  return JSON.stringify({
    responseId: randomUUID(),
    candidates: [{ index: 0, content: { role: 'model', parts: [part] }, finishReason: 'STOP' }],
    usageMetadata: { promptTokenCount: 100, candidatesTokenCount: 10, totalTokenCount: 110 },
  });
}

/** Starts one headless process for each prompt. Rejects on a nonzero exit code. */
async function runGemini(sandbox: Sandbox, options: DriverOptions): Promise<{ requests: unknown[] }> {
  const { prompts, script = [], cwd = sandbox.project } = options;
  const steps = [...script];
  const requests: unknown[] = [];
  using api = await startServer(async (request, response) => {
    if (!request.url?.includes(':streamGenerateContent')) return void response.writeHead(404).end();
    requests.push(await json(request));
    const body = `data: ${formatResponse(steps.shift() ?? 'done')}\n\n`;
    response.writeHead(200, { 'content-type': 'text/event-stream' }).end(body);
  });
  const settingsPath = join(sandbox.home, '.gemini/settings.json');
  const settings = existsSync(settingsPath) ? JSON.parse(sandbox.read(settingsPath)) : {};
  sandbox.write(settingsPath, { ...settings, ...OFFLINE_SETTINGS });
  sandbox.write(join(sandbox.home, '.gemini/trustedFolders.json'), { [sandbox.project]: 'TRUST_FOLDER' });
  const env = {
    ...sandbox.env,
    // Otherwise the executable is a launcher, whose child process survives a timeout.
    GEMINI_CLI_NO_RELAUNCH: 'true',
    GOOGLE_GEMINI_BASE_URL: api.url,
    GEMINI_API_KEY: 'dummy',
    GEMINI_MODEL: 'gemini-2.5-pro',
  };
  const sessionId = randomUUID();
  for (const [index, prompt] of prompts.entries()) {
    const args = [index ? '--resume' : '--session-id', sessionId, '--approval-mode', 'yolo', `--prompt=${prompt}`];
    const executable = join(MODULES_DIRECTORY, '.bin/gemini');
    const execution = promisify(execFile)(process.execPath, [executable, ...args], { cwd, env, timeout: 100_000 });
    execution.child.stdin?.end();
    await execution;
  }
  return { requests };
}
