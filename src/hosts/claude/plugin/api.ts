// The subset of Claude Code's early-access plugin API that the plugin uses.
//
// The host analyzes the bundled module statically. Calls on `$` must be spelled out, `$` may be passed only to
// top-level functions, and event names, matchers, environment variable names and state keys must be literals.

export interface Host {
  fs: {
    read(path: string): Promise<string>;
    list(path: string): Promise<{ name: string; kind: string; isLink: boolean }[]>;
    stat(path: string, options?: { resolve: boolean }): Promise<FileStatus>;
  };
  env: { get(name: string): Promise<string | undefined> };
  session: {
    root(): Promise<string>;
    cwd(): Promise<string>;
    messages(query: MessageQuery): Promise<{ uuid?: string; role?: string; text?: string }[] | { deny: string }>;
  };
  state: {
    get(reference: StateReference): Promise<{ value?: string; version: number }>;
    set(
      reference: StateReference,
      value: string,
      options: { lasts: 'transcript'; ifVersion: number },
    ): Promise<{ isSet: boolean; version: number }>;
  };
  store: {
    get(key: string): Promise<unknown>;
    set(key: string, value: string): Promise<unknown>;
    delete(key: string): Promise<unknown>;
    keys(): Promise<string[]>;
  };
  settings: { read(options?: { source: 'policy' }): Promise<Record<string, unknown>> };
  ui: { log(text: string): void };
}

interface FileStatus {
  kind: string;
  size: number;
  mtimeMs: number;
  version?: number;
  realPath?: string;
}

interface MessageQuery {
  agentId?: string;
  as?: 'api';
  last?: number;
  after?: string;
  name?: string;
}

interface StateReference {
  plugin: string;
  key: string;
}

export interface PromptSubmission {
  text: string;
  origin: { kind: string; asUser?: true };
  isMeta?: true;
  /** The running turn, if the prompt is queued into one. */
  turnId?: string;
  context?: string[];
}

/** The tool's input fields are on the same object. */
interface ToolCall {
  tool: string;
  tool_use_id: string;
  agentId?: string;
}

interface ToolResult {
  deny?: string;
  result?: unknown;
  isError?: true;
  context?: string[];
}

interface PermissionCheck {
  tool: string;
  input: unknown;
  /** Absent when another plugin only queries the permission. */
  tool_use_id?: string;
  agentId?: string;
}

export type Handler<Input, Result> = ($: Host, input: Input, next: (input: Input) => Result) => Result;

export interface On {
  (event: 'session.start', handler: Handler<object, Promise<unknown>>): void;
  (event: 'prompt.submit', handler: Handler<PromptSubmission, Promise<unknown>>): void;
  (event: 'tool.call', matcher: object, handler: Handler<ToolCall, Promise<ToolResult>>): void;
  (
    event: 'tool.check',
    matcher: object,
    handler: Handler<PermissionCheck, Promise<{ decision: string; reason?: string }>>,
  ): void;
}

/** The part of a `$.session.messages` query that selects `agentId`, which is empty for the main agent. */
export function selectAgent(agentId: string): { agentId?: string } {
  return agentId ? { agentId } : {};
}
