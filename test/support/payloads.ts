import { randomUUID } from 'node:crypto';
import type { HookInput } from '../../src/hosts/claude/protocol.ts';
import recorded from '../fixtures/payloads.json' with { type: 'json' };

type Fields = Record<string, unknown>;

/** Recorded hook inputs, with `cwd` and a new session ID. Each `prompt` begins a turn. */
export function createPayloads(cwd: string) {
  const session_id = randomUUID();
  let prompt_id = randomUUID();
  const createPayload = (name: keyof typeof recorded, fields: Fields = {}): HookInput => ({
    ...recorded[name],
    cwd,
    session_id,
    prompt_id,
    ...fields,
  });
  const createToolCall = (
    name: 'Read' | 'Edit' | 'Write' | 'NotebookEdit' | 'Bash',
    input: Fields,
    fields?: Fields,
  ): HookInput =>
    createPayload(`PreToolUse ${name}`, {
      tool_input: { ...recorded[`PreToolUse ${name}`].tool_input, ...input },
      tool_use_id: `toolu_${randomUUID()}`,
      ...fields,
    });
  const toAbsolutePath = (path: string): string => (/^([/\\]|[A-Z]:)/.test(path) ? path : `${cwd}/${path}`);
  return {
    prompt(prompt: string, fields?: Fields): HookInput {
      prompt_id = randomUUID();
      return createPayload('UserPromptSubmit', { prompt, ...fields });
    },
    queued: (prompt: string): HookInput => createPayload('UserPromptSubmit', { prompt }),
    read: (path: string, fields?: Fields): HookInput =>
      createToolCall('Read', { file_path: toAbsolutePath(path) }, fields),
    edit: (path: string, fields?: Fields): HookInput =>
      createToolCall('Edit', { file_path: toAbsolutePath(path) }, fields),
    write: (path: string): HookInput => createToolCall('Write', { file_path: toAbsolutePath(path) }),
    notebook: (path: string): HookInput => createToolCall('NotebookEdit', { notebook_path: toAbsolutePath(path) }),
    bash: (command: string, fields?: Fields): HookInput => createToolCall('Bash', { command }, fields),
    skillLoad: (skill: string, fields?: Fields): HookInput =>
      createPayload('PostToolUse Skill', {
        tool_input: { skill },
        tool_response: { success: true, commandName: skill },
        ...fields,
      }),
    batchEnd: (fields?: Fields): HookInput => createPayload('PostToolBatch', fields),
    compact: (): HookInput => createPayload('SessionStart compact'),
    startup: (fields?: Fields): HookInput => createPayload('SessionStart startup', fields),
    subagent: { agent_id: recorded['PreToolUse Read subagent'].agent_id },
  };
}
