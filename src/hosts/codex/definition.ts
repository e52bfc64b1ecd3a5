import type { EventSource, HostEvent } from '../../conversation/event.ts';
import type { ToolKind } from '../../engine/host-adapter.ts';
import { getRequiredString } from '../../runtime/read-payload.ts';
import { joinBlockTexts, removeDuplicates, toRecord } from '../../util/values.ts';
import type { HostDefinition, Payload } from '../host-definition.ts';
import { findLastRecord, formatNestedOutput, formatPermissionDenial, parseToolCall } from '../payload.ts';
import { createLayoutCatalog } from '../skill-catalog.ts';
import { SKILL_LAYOUT } from './skills.ts';

const TOOLS: Record<string, ToolKind> = { apply_patch: 'edit', Bash: 'posix' };
const MAX_INVOCATION_COUNT = 20;

export const codexHost: HostDefinition = {
  adapter: {
    displayName: 'Codex',
    wording: {
      // Codex truncates a hook's text at about 10,000 characters.
      maxLength: 9000,
      // Codex has no skill tool, and `$name` in a hook's text loads nothing.
      formatLoadInstruction: (name, quotedPath) => `load skill="${name}" by reading ${quotedPath ?? 'its SKILL.md'}`,
    },
    reportsBatchEnd: false,
    tools: TOOLS,
    mcpToolPrefix: 'mcp__',
    createCatalog: (context) => createLayoutCatalog(SKILL_LAYOUT, context),
  },
  getHostDirectory: (env) => env.CODEX_HOME || '.codex',
  settingsPaths: { user: 'hooks.json', project: '.codex/hooks.json' },
  parseEvents,
  formatOutput: (payload, decision) => formatNestedOutput(payload, decision, formatPermissionDenial),
  readPreviousReply({ transcript_path }) {
    const { content } = toRecord(findLastRecord(transcript_path, '"role":"assistant"').payload);
    return joinBlockTexts(content);
  },
};

function parseEvents(payload: Payload, source: EventSource): HostEvent[] | undefined {
  switch (payload.hook_event_name) {
    case 'UserPromptSubmit': {
      const text = getRequiredString(payload, 'prompt');
      // Codex loads a skill for `$name` anywhere in the prompt.
      const names = removeDuplicates(text.match(/(?<=\$)[A-Za-z][\w-]{0,63}/g) ?? []).slice(0, MAX_INVOCATION_COUNT);
      return [
        ...names.map((skill): HostEvent => ({ ...source, type: 'loaded', skill })),
        { ...source, type: 'prompt', text },
      ];
    }
    case 'PreToolUse':
      return [parseToolCall(payload, source, TOOLS)];
    case 'SessionStart':
      return payload.source === 'compact' ? [{ ...source, type: 'compacted' }] : [];
    default:
      return undefined;
  }
}
