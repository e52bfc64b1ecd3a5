import { randomUUID } from 'node:crypto';
import { readdir, readFile, realpath, stat } from 'node:fs/promises';
import type { Handler, Host, PromptSubmission } from '../../src/hosts/claude/plugin/api.ts';
import { CHECKOUT, type Sandbox } from './sandbox.ts';

type PromptHandler = Handler<PromptSubmission, Promise<PromptSubmission>>;

/** Loads the built plugin under a fake host, to inject failures and to measure the heap. */
export async function loadPlugin(sandbox: Sandbox, store = new Map<string, string>()) {
  const logLines: string[] = [];
  let state: { value?: string; version: number } = { version: 0 };
  const getKind = (entry: { isFile(): boolean }): string => (entry.isFile() ? 'file' : 'dir');
  const host: Host = {
    fs: {
      read: (path) => readFile(path, 'utf8'),
      list: async (path) =>
        (await readdir(path, { withFileTypes: true })).map((entry) => ({
          name: entry.name,
          kind: getKind(entry),
          isLink: entry.isSymbolicLink(),
        })),
      async stat(path) {
        const status = await stat(path);
        return { ...status, kind: getKind(status), realPath: await realpath(path) };
      },
    },
    env: { get: async (name) => sandbox.env[name] },
    session: { root: async () => sandbox.project, cwd: async () => sandbox.project, messages: async () => [] },
    state: {
      get: async () => state,
      async set(_, value, { ifVersion }) {
        const isSet = ifVersion === state.version;
        if (isSet) state = { value, version: ifVersion + 1 };
        return { isSet, version: state.version };
      },
    },
    store: {
      get: async (key) => store.get(key),
      set: async (key, value) => store.set(key, value),
      delete: async (key) => store.delete(key),
      keys: async () => [...store.keys()],
    },
    settings: { read: async () => ({}) },
    ui: { log: (text) => void logLines.push(text) },
  };
  const handlers = new Map<string, PromptHandler>();
  const { register } = await import(`${CHECKOUT}dist/plugin.js?instance=${randomUUID()}`);
  register((event: string, handler: PromptHandler) => handlers.set(event, handler));

  /** Returns the context that reaches the model. Another plugin has already added "other". */
  async function submitPrompt(text: string, fields: Partial<PromptSubmission> = {}): Promise<string[] | undefined> {
    const prompt = { text, origin: { kind: 'composer' }, context: ['other'], ...fields };
    return (await handlers.get('prompt.submit')?.(host, prompt, async (submitted) => submitted))?.context;
  }
  function clearConversation(): void {
    state = { version: 0 };
  }
  return { host, logLines, submitPrompt, clearConversation };
}
