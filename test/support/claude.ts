import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { PassThrough } from 'node:stream';
import { setTimeout } from 'node:timers/promises';
import { type Options, query } from '@anthropic-ai/claude-agent-sdk';
import { getManagedSettingsPrefix } from './managed-settings.ts';
import { CLAUDE, type Sandbox } from './sandbox.ts';
import { type ScriptedApi, type Step, startScriptedApi } from './scripted-api.ts';

export interface Conversation {
  /** Sends a prompt and waits for the turn's end. `script` replaces the API's remaining steps. */
  sendPrompt(prompt: string, script?: Step[]): Promise<Turn>;
  /** Sends a prompt during a turn, and returns its ID. */
  queuePrompt(prompt: string): string;
  /** Rewinds the conversation to just before the prompt `promptId`. Not available through the SDK. */
  rewind(promptId: string): Promise<void>;
  api: ScriptedApi;
  /** All messages that the CLI has emitted. */
  events: Message[];
  end(): Promise<void>;
}

export interface Turn {
  promptId: string;
  /** What reached the API for the first time in this turn, apart from the scripted replies. */
  sent: string;
  /** Our notices to the user. */
  notices: string;
}

// biome-ignore lint/suspicious/noExplicitAny: the CLI's messages, untyped
type Message = Record<string, any>;

export interface Setup {
  script?: Step[];
  cwd?: string;
  env?: Record<string, string>;
  args?: string[];
  /** The content of `managed-settings.json`. Not available through the SDK. */
  managedSettings?: object;
  /** Drive it through the Agent SDK, with the options that this returns. */
  sdk?: (options: Options) => Options;
}

const ALLOWED_TOOLS = ['Skill', 'Read', 'Edit', 'Write', 'NotebookEdit', 'Bash', 'Agent'];

/** Starts the real Claude Code in `sandbox`, against a scripted API. The caller must call `end`. */
export async function spawnClaude(sandbox: Sandbox, setup: Setup = {}): Promise<Conversation> {
  const api = await startScriptedApi(setup.script);
  const env = { ...sandbox.env, ANTHROPIC_BASE_URL: api.url, ANTHROPIC_API_KEY: 'dummy', ...setup.env };
  const cwd = setup.cwd ?? sandbox.project;
  const prefix = setup.managedSettings ? getManagedSettingsPrefix(sandbox, setup.managedSettings) : [];
  const driver = setup.sdk ? createSdkDriver(setup, cwd, env) : createCliDriver(setup, cwd, env, prefix);
  const events: Message[] = [];

  async function readUntil(type: string): Promise<Message> {
    while (true) {
      const { done, value } = await driver.messages.next();
      if (done) throw new Error(`Claude Code exited early: ${JSON.stringify(events.slice(-3))}`);
      events.push(value);
      if (value.type === type) return value;
    }
  }

  async function rewind(promptId: string): Promise<void> {
    const request = { subtype: 'rewind_conversation', target_message_uuid: promptId };
    driver.send({ type: 'control_request', request_id: randomUUID(), request });
    const { response } = await readUntil('control_response');
    // The host emits a turn's result shortly before it marks the turn as finished.
    if (response.response?.reason === 'turn_running') return setTimeout(20, promptId).then(rewind);
    if (!response.response?.rewound) throw new Error(`Rewind failed: ${JSON.stringify(response)}`);
  }

  function queuePrompt(prompt: string): string {
    const uuid = randomUUID();
    driver.send({ type: 'user', uuid, message: { role: 'user', content: prompt }, parent_tool_use_id: null });
    return uuid;
  }

  async function sendPrompt(prompt: string, script?: Step[]): Promise<Turn> {
    if (script) api.setScript(script);
    const [firstEvent, firstRequest] = [events.length, api.requests.length];
    const promptId = queuePrompt(prompt);
    await readUntil('result');
    const requests = api.requests.slice(firstRequest);
    const turnEvents = events.slice(firstEvent);
    return {
      promptId,
      get sent() {
        return requests
          .map(({ messages }) =>
            extractText(messages.slice(messages.findLastIndex(({ role }) => role === 'assistant') + 1)),
          )
          .join('\n');
      },
      get notices() {
        return turnEvents
          .flatMap((event) =>
            ['informational', 'ui_log'].includes(event.subtype) ? (event.content ?? event.text) : [],
          )
          .join('\n');
      },
    };
  }
  return { sendPrompt, queuePrompt, rewind, api, events, end: () => driver.end().finally(api.close) };
}

function extractText(value: unknown): string {
  return typeof value === 'object' && value ? Object.values(value).map(extractText).join('\n') : String(value);
}

interface Driver {
  send(message: Message): void;
  messages: AsyncIterator<Message>;
  end(): Promise<void>;
}

function createCliDriver({ args = [] }: Setup, cwd: string, env: Sandbox['env'], prefix: string[]): Driver {
  const streaming = ['-p', '--input-format', 'stream-json', '--output-format', 'stream-json', '--verbose'];
  const [program = CLAUDE, ...programArgs] = [
    ...prefix,
    CLAUDE,
    ...streaming,
    '--allowedTools',
    ALLOWED_TOOLS.join(),
    ...args,
  ];
  const child = spawn(program, programArgs, {
    cwd,
    env,
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const closed = once(child, 'close');
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  return {
    send: (message) => child.stdin.write(`${JSON.stringify(message)}\n`),
    messages: { next: () => lines.next().then((line) => (line.done ? line : { value: JSON.parse(line.value) })) },
    async end() {
      child.stdin.end();
      await closed;
    },
  };
}

function createSdkDriver({ sdk = (options) => options }: Setup, cwd: string, env: Sandbox['env']): Driver {
  const prompts = new PassThrough({ objectMode: true });
  const messages = query({
    prompt: prompts,
    options: sdk({ cwd, env, allowedTools: ALLOWED_TOOLS, pathToClaudeCodeExecutable: CLAUDE }),
  });
  return {
    send: (message) => prompts.write(message),
    messages,
    async end() {
      prompts.end();
      while (!(await messages.next()).done);
    },
  };
}
