import { getRequiredString, readPayload } from '../../runtime/read-payload.ts';
import { toOptionalString } from '../../util/values.ts';
import { AUTOMATED_SOURCES, MATCHERS } from './protocol.ts';

/**
 * The build substitutes this for cc-hooks-ts's `get-stdin`. It passes on
 * only the fields that we read, so that a newer Claude Code's input cannot fail that library's schema.
 */
export default async function getStdin(): Promise<string> {
  const input = await readPayload();
  const event = getRequiredString(input, 'hook_event_name');
  // A settings file from release 0.1.0 registers `PostToolBatch` too.
  if (!Object.hasOwn(MATCHERS, event) && event !== 'PostToolBatch')
    throw new Error(`this hook does not handle the event ${event.slice(0, 60)}`);
  const [knownSources, otherSource] = event === 'SessionStart' ? [['compact'], 'startup'] : [AUTOMATED_SOURCES, 'user'];
  return JSON.stringify({
    hook_event_name: event,
    session_id: getRequiredString(input, 'session_id'),
    cwd: getRequiredString(input, 'cwd'),
    transcript_path: toOptionalString(input.transcript_path) ?? '',
    agent_id: toOptionalString(input.agent_id),
    prompt_id: toOptionalString(input.prompt_id),
    prompt: event === 'UserPromptSubmit' ? getRequiredString(input, 'prompt') : undefined,
    source: knownSources.find((source) => source === input.source) ?? otherSource,
    tool_name: input.tool_name,
    tool_input: input.tool_input ?? null,
    tool_response: input.tool_response ?? null,
    tool_use_id: toOptionalString(input.tool_use_id) ?? '',
    tool_calls: [],
  });
}
