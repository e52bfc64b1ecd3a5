import type { EventSource, HostEvent } from '../../conversation/event.ts';
import type { ToolKind } from '../../engine/host-adapter.ts';
import { getRequiredString } from '../../runtime/read-payload.ts';
import { resolvePath } from '../../util/paths.ts';
import { toOptionalString, toRecord } from '../../util/values.ts';
import type { HostDefinition, Payload } from '../host-definition.ts';
import { findLastRecord, formatNestedOutput, parseToolCall } from '../payload.ts';
import { createLayoutCatalog } from '../skill-catalog.ts';
import { SKILL_LAYOUT } from './skills.ts';

const TOOLS: Record<string, ToolKind> = {
  read_file: 'read',
  replace: 'edit',
  write_file: 'edit',
  run_shell_command: 'posix',
};
/** Gemini appends this line to a prompt, then the text of each `@path`. */
const REFERENCED_FILES_MARKER = '\n--- Content from referenced files ---';

export const geminiHost: HostDefinition = {
  adapter: {
    displayName: 'Gemini CLI',
    wording: {
      maxLength: 30_000,
      formatLoadInstruction: (name) => `call activate_skill with the name of skill="${name}"`,
    },
    reportsBatchEnd: false,
    tools: TOOLS,
    mcpToolPrefix: 'mcp_',
    createCatalog: (context) => createLayoutCatalog(SKILL_LAYOUT, context),
    findUnsupportedPreloadFeature: (_frontmatter, body) =>
      /[<>]/.test(body) ? 'angle brackets, which Gemini CLI escapes' : undefined,
  },
  getHostDirectory: (env) => `${env.GEMINI_CLI_HOME || '.'}/.gemini`,
  settingsPaths: { user: 'settings.json', project: '.gemini/settings.json' },
  parseEvents,
  formatOutput: (payload, decision) =>
    formatNestedOutput(payload, decision, (reason) => ({ decision: 'deny', reason })),
  readPreviousReply: ({ transcript_path }) =>
    toOptionalString(findLastRecord(transcript_path, '"type":"gemini"').content),
  acceptsOnlyDenial: (payload) => payload.hook_event_name === 'BeforeTool',
};

function parseEvents(payload: Payload, source: EventSource): HostEvent[] | undefined {
  switch (payload.hook_event_name) {
    case 'BeforeAgent': {
      const [text = ''] = getRequiredString(payload, 'prompt').split(REFERENCED_FILES_MARKER, 1);
      return [{ ...source, type: 'prompt', text, turnId: toOptionalString(payload.timestamp) }];
    }
    case 'BeforeTool':
    case 'AfterTool': {
      const hasRun = payload.hook_event_name === 'AfterTool';
      const { name, dir_path } = toRecord(payload.tool_input);
      if (payload.tool_name === 'activate_skill') {
        const isLoaded = hasRun && typeof name === 'string' && !toRecord(payload.tool_response).error;
        return isLoaded ? [{ ...source, type: 'loaded', skill: name }] : [];
      }
      const cwd = resolvePath(source.cwd, toOptionalString(dir_path) ?? '.');
      return [{ ...parseToolCall(payload, source, TOOLS), cwd, hasRun }];
    }
    case 'PreCompress':
      // The `auto` trigger precedes every request, whether or not Gemini then compresses.
      return payload.trigger === 'manual' ? [{ ...source, type: 'compacted' }] : [];
    default:
      return undefined;
  }
}
