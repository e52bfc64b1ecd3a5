import type { Action, Decision } from '../../../engine/compute-decision.ts';
import { appendToTask } from '../protocol.ts';
import type { On } from './api.ts';
import { ensureAnchor, handlePrompt, handleToolEvent, startWarmUp } from './handlers.ts';

/** The tool calls in progress, by ID. `tool.check` stores its decision here for the enclosing `tool.call`. */
const pendingCalls = new Map<string | undefined, { decision?: Decision }>();

/** Uses no `classic.*` event, because managed settings withhold those from a user's plugin. */
export function register(on: On): void {
  on('session.start', ($, start, next) => {
    startWarmUp($);
    return next(start);
  });

  on('prompt.submit', async ($, prompt, next) => {
    const { action } = await handlePrompt($, prompt);
    const result = await next(appendContext(prompt, action));
    // The anchor's message may be a long prompt, so the turn does not wait for it.
    void ensureAnchor($, '');
    return result;
  });

  // `tool.check` runs after the input is validated and before the user is asked for permission, but cannot add context.
  on(
    'tool.check',
    { tool: /^(Read|Edit|Write|NotebookEdit|Bash|Monitor|PowerShell|mcp__.*)$/ },
    async ($, check, next) => {
      const pendingCall = pendingCalls.get(check.tool_use_id);
      if (!pendingCall) return next(check);
      pendingCall.decision ??= await handleToolEvent($, {
        hook_event_name: 'PreToolUse',
        tool_name: check.tool,
        tool_input: check.input,
        tool_use_id: check.tool_use_id,
        agent_id: check.agentId,
      });
      const { action } = pendingCall.decision;
      return action.type === 'deny' ? { decision: 'deny', reason: action.text } : next(check);
    },
  );

  on(
    'tool.call',
    { tool: /^(Read|Edit|Write|NotebookEdit|Bash|Monitor|PowerShell|mcp__.*)$/ },
    async (_, call, next) => {
      const pendingCall: { decision?: Decision } = {};
      pendingCalls.set(call.tool_use_id, pendingCall);
      const result = await next(call).finally(() => pendingCalls.delete(call.tool_use_id));
      const action = pendingCall.decision?.action ?? { type: 'none' };
      // This replaces the host's "Permission denied" wording, which would discourage the retry.
      if (action.type === 'deny' && result.isError) return { deny: action.text };
      return result.deny === undefined ? appendContext(result, action) : result;
    },
  );

  on('tool.call', { tool: 'Agent' }, async ($, call, next) => {
    const { action } = await handleToolEvent($, {
      hook_event_name: 'PreToolUse',
      tool_name: call.tool,
      tool_input: call,
      tool_use_id: call.tool_use_id,
      agent_id: call.agentId,
    });
    return next(action.type === 'none' ? call : { ...call, ...appendToTask(call, action.text) });
  });

  on('tool.call', { tool: 'Skill' }, async ($, call, next) => {
    const result = await next(call);
    if (result.isError || result.deny !== undefined) return result;
    await handleToolEvent($, {
      hook_event_name: 'PostToolUse',
      tool_name: call.tool,
      tool_input: call,
      tool_use_id: call.tool_use_id,
      tool_response: result.result,
      agent_id: call.agentId,
    });
    return result;
  });
}

function appendContext<T extends { context?: string[] }>(target: T, action: Action): T {
  return action.type === 'none' ? target : { ...target, context: [...(target.context ?? []), action.text] };
}
