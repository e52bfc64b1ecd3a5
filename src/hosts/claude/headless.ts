import { execFile } from 'node:child_process';
import { mkdtempDisposableSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as v from 'valibot';
import { truncateText } from '../../util/strings.ts';

export interface HeadlessOptions {
  model?: string;
  timeoutMs: number;
  signal: AbortSignal;
  env: NodeJS.ProcessEnv;
}

export interface HeadlessResult {
  /** The model's text. After an error, the part that was complete. */
  text: string;
  error?: string;
}

// `--bare` would ignore a subscription login. User settings stay on, because they may configure the API provider.
const ISOLATION_ARGS = [
  ...['--tools', '', '--strict-mcp-config', '--disable-slash-commands', '--no-session-persistence'],
  ...['--setting-sources', 'user', '--settings', '{"disableAllHooks":true}'],
  ...['--system-prompt', 'Answer in exactly the format that the request specifies.'],
];
// Variables instead of flags such as `--safe-mode`, which an older Claude Code would reject.
const ISOLATION_ENV = {
  CLAUDE_CODE_SAFE_MODE: '1',
  CLAUDE_CODE_DISABLE_CLAUDE_MDS: '1',
  CLAUDE_CODE_DISABLE_AUTO_MEMORY: '1',
  CLAUDE_CODE_DISABLE_ATTACHMENTS: '1',
  CONTEXT_SKILLS: 'off',
  CLAUDECODE: undefined,
  CLAUDE_PROJECT_DIR: undefined,
};
const MAX_OUTPUT_BYTES = 32 * 1024 * 1024;

const messageSchema = v.pipe(
  v.string(),
  v.parseJson(),
  v.variant('type', [
    v.object({
      type: v.literal('assistant'),
      error: v.nullish(v.string()),
      message: v.object({ content: v.array(v.object({ text: v.optional(v.string(), '') })) }),
    }),
    v.object({ type: v.literal('result'), is_error: v.boolean(), result: v.nullish(v.string()) }),
  ]),
);

/** Sends `request` to the `claude` on the PATH, in an empty directory and with no tools, customizations or transcript. */
export async function runHeadlessClaude(request: string, options: HeadlessOptions): Promise<HeadlessResult> {
  const { model, timeoutMs, signal } = options;
  if (signal.aborted) return { text: '', error: 'interrupted' };
  using directory = mkdtempDisposableSync(join(tmpdir(), 'context-skills-'));
  // The `json` format has only the last message, but an answer that reaches the output limit continues in another.
  const args = ['--print', '--output-format', 'stream-json', '--verbose', ...ISOLATION_ARGS];
  if (model) args.push(`--model=${model}`);

  const { promise, resolve } = Promise.withResolvers<[NodeJS.ErrnoException | null, string, string]>();
  const env = { ...options.env, ...ISOLATION_ENV };
  const child = execFile(
    'claude',
    args,
    { cwd: directory.path, env, timeout: timeoutMs, killSignal: 'SIGKILL', maxBuffer: MAX_OUTPUT_BYTES },
    (error, stdout, stderr) => resolve([error as NodeJS.ErrnoException | null, stdout, stderr]),
  );
  const killChild = (): boolean => child.kill('SIGKILL');
  signal.addEventListener('abort', killChild);
  // If the child exits before it has read stdin, its own output has the cause.
  child.stdin?.on('error', () => {}).end(request);
  const [processError, stdout, stderr] = await promise;
  signal.removeEventListener('abort', killChild);

  const { text, apiError, isLoggedOut } = parseOutput(stdout);
  if (!processError && apiError === undefined) return { text };
  if (signal.aborted) return { text, error: 'interrupted' };
  if (processError?.code === 'ENOENT') return { text, error: 'there is no `claude` on the PATH' };
  if (child.killed) return { text, error: `\`claude\` did not answer within the timeout of ${timeoutMs / 1000} s` };
  const cause = truncateText(apiError || stderr.trim() || `exit status ${processError?.code ?? child.signalCode}`, 500);
  if (isLoggedOut) return { text, error: `\`claude\` is not logged in (${cause}); run \`claude auth login\`` };
  return { text, error: `\`claude\` failed: ${cause}` };
}

function parseOutput(stdout: string): { text: string; apiError?: string; isLoggedOut: boolean } {
  let text = '';
  let apiError: string | undefined;
  let isLoggedOut = false;
  for (const line of stdout.split('\n')) {
    const { success, output } = v.safeParse(messageSchema, line);
    if (!success) continue;
    if (output.type === 'result') apiError = output.is_error ? (output.result ?? '') : undefined;
    else if (output.error) isLoggedOut = output.error === 'authentication_failed';
    else text += output.message.content.map((block) => block.text).join('');
  }
  return { text, apiError, isLoggedOut };
}
