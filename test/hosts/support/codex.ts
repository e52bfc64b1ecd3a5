import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { json, text } from 'node:stream/consumers';
import type { Sandbox } from '../../support/sandbox.ts';
import { type DriverOptions, type DriverStep, type HostDriver, MODULES_DIRECTORY, startServer } from './driver.ts';

// biome-ignore lint/suspicious/noExplicitAny: Codex's JSON-RPC messages have no published types
type Message = any;

const CONFIG = `model_provider = "scripted"
check_for_update_on_startup = false
web_search = "disabled"
approval_policy = "never"
sandbox_mode = "danger-full-access"
analytics.enabled = false
feedback.enabled = false
otel.metrics_exporter = "none"
features = { plugins = false, apps = false, statsig_gates = false, daemon_auto_start = false, daemon_updates = false }
[model_providers.scripted]
name = "scripted"
env_key = "SCRIPTED_API_KEY"
`;

/** The model calls each tool from JavaScript, inside the `exec` tool. */
function createExecStep(tool: string, input: unknown): DriverStep {
  return { tool: 'exec', input: `text(await tools.${tool}(${JSON.stringify(input)}))` };
}

export const codexDriver: HostDriver = {
  run: runCodex,
  createShellStep: (cmd) => createExecStep('exec_command', { cmd }),
  createWriteStep: (path) => createExecStep('apply_patch', `*** Begin Patch\n*** Add File: ${path}\n+x\n*** End Patch`),
  createLoadStep: (name) => createExecStep('exec_command', { cmd: `cat .agents/skills/${name}/SKILL.md` }),
};

function formatResponse(step: DriverStep): string {
  const item =
    typeof step === 'string'
      ? { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: step }] }
      : { type: 'custom_tool_call', call_id: `call_${randomUUID()}`, name: step.tool, input: step.input };
  const response = { id: `resp_${randomUUID()}`, usage: { input_tokens: 100, output_tokens: 10, total_tokens: 110 } };
  return [
    { type: 'response.created', response },
    { type: 'response.output_item.done', item },
    { type: 'response.completed', response },
  ]
    .map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`)
    .join('');
}

/** Drives `codex app-server`, with the hooks approved as `/hooks` approves them. The prompt "/compact" compacts. */
export async function runCodex(
  sandbox: Sandbox,
  { prompts, script = [], cwd = sandbox.project }: DriverOptions,
  extraConfig = '',
): Promise<{ requests: unknown[]; skills: { name: string; enabled: boolean }[] }> {
  const steps = [...script];
  const requests: unknown[] = [];
  using api = await startServer(async (request, response) => {
    if (!request.url?.endsWith('/responses')) return void response.writeHead(404).end();
    requests.push(await json(request));
    response.writeHead(200, { 'content-type': 'text/event-stream' }).end(formatResponse(steps.shift() ?? 'done'));
  });
  const trust = `[projects.${JSON.stringify(sandbox.project)}]\ntrust_level = "trusted"\n`;
  sandbox.write(
    join(sandbox.home, '.codex/config.toml'),
    `${CONFIG}base_url = "${api.url}/v1"\n${trust}${extraConfig}`,
  );
  const env = { ...sandbox.env, SCRIPTED_API_KEY: 'dummy' };
  const child = spawn(join(MODULES_DIRECTORY, '.bin/codex'), ['app-server'], { cwd, env, timeout: 100_000 });
  const stderr = text(child.stderr);
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();

  async function waitForMessage(predicate: (message: Message) => boolean): Promise<Message> {
    for (let line = await lines.next(); !line.done; line = await lines.next()) {
      const message = JSON.parse(line.value);
      if (predicate(message)) return message;
    }
    throw new Error(`codex exited before the expected message: ${await stderr}`);
  }
  async function sendRequest(method: string, params: object): Promise<Message> {
    const id = randomUUID();
    child.stdin.write(`${JSON.stringify({ id, method, params })}\n`);
    const { result, error } = await waitForMessage((message) => message.id === id);
    if (error) throw new Error(`codex rejected ${method}: ${error.message}`);
    return result;
  }

  try {
    await sendRequest('initialize', { clientInfo: { name: 'driver', version: '1' } });
    child.stdin.write('{"method":"initialized"}\n');
    const [{ hooks }] = (await sendRequest('hooks/list', { cwds: [cwd] })).data;
    const [{ skills }] = (await sendRequest('skills/list', { cwds: [cwd] })).data;
    const value = Object.fromEntries(hooks.map((hook: Message) => [hook.key, { trusted_hash: hook.currentHash }]));
    const edits = [{ keyPath: 'hooks.state', value, mergeStrategy: 'upsert' }];
    await sendRequest('config/batchWrite', { edits, reloadUserConfig: true });
    const threadId = (await sendRequest('thread/start', { cwd })).thread.id;
    for (const prompt of prompts) {
      if (prompt === '/compact') await sendRequest('thread/compact/start', { threadId });
      else await sendRequest('turn/start', { threadId, input: [{ type: 'text', text: prompt }] });
      await waitForMessage(({ method }) => method === 'turn/completed');
    }
    return { requests, skills };
  } finally {
    child.stdin.end();
    await stderr;
  }
}
