import type { EventSource, HostEvent } from '../../conversation/event.ts';
import type { ToolKind } from '../../engine/host-adapter.ts';
import { formatNotices } from '../../messages/user-text.ts';
import { getRequiredString } from '../../runtime/read-payload.ts';
import { resolvePath } from '../../util/paths.ts';
import { toOptionalString, toRecord, toStringList } from '../../util/values.ts';
import type { HostDefinition, Payload } from '../host-definition.ts';
import { findLastRecord, formatPermissionDenial, parseToolCall } from '../payload.ts';
import { readJsonSetting } from '../read-config.ts';
import { createLayoutCatalog } from '../skill-catalog.ts';
import { SKILL_LAYOUT } from './skills.ts';

const TOOLS: Record<string, ToolKind> = { Read: 'read', Edit: 'edit', Write: 'edit', Bash: 'posix' };

export const copilotHost: HostDefinition = {
  adapter: {
    displayName: 'Copilot CLI',
    wording: { maxLength: 30_000, formatLoadInstruction: (name) => `invoke the skill tool with skill="${name}"` },
    reportsBatchEnd: false,
    tools: TOOLS,
    createCatalog: (context) => createLayoutCatalog(SKILL_LAYOUT, context),
  },
  getHostDirectory: (env) => env.COPILOT_HOME || '.copilot',
  settingsPaths: { user: 'hooks/context-skills.json', project: '.github/hooks/context-skills.json' },
  parseEvents,
  formatOutput(_payload, { action, notices }) {
    // Copilot does not show `systemMessage`.
    const lines = notices.length > 0 ? [{ type: 'progress', message: formatNotices(notices) }] : [];
    if (action.type === 'none') return lines;
    return [
      ...lines,
      action.type === 'deny' ? formatPermissionDenial(action.text) : { additionalContext: action.text },
    ];
  },
  async runsProjectHooks({ fileSystem, launch, project }) {
    const directories = await readJsonSetting(fileSystem, `${launch.hostDirectory}/config.json`, 'trustedFolders');
    return toStringList(directories).some((directory) => `${project.root}/`.startsWith(`${resolvePath(directory)}/`));
  },
  readPreviousReply({ session_id }, { hostDirectory }) {
    const path = `${hostDirectory}/session-state/${session_id}/events.jsonl`;
    return toOptionalString(toRecord(findLastRecord(path, '"type":"assistant.message"').data).content);
  },
};

function parseEvents(payload: Payload, source: EventSource): HostEvent[] | undefined {
  switch (payload.hook_event_name) {
    case 'UserPromptSubmit': {
      const text = getRequiredString(payload, 'prompt');
      // Copilot replaces a typed `/name` with the skill's body, which is not a request.
      const skill = /^<skill-context name="([^"\n]+)">/m.exec(text)?.[1];
      if (skill) return [{ ...source, type: 'loaded', skill }];
      return [{ ...source, type: 'prompt', text, turnId: toOptionalString(payload.timestamp) }];
    }
    case 'PreToolUse':
      return [parseToolCall(payload, source, TOOLS)];
    case 'PostToolUse': {
      const skill = payload.tool_name === 'skill' && toOptionalString(toRecord(payload.tool_input).skill);
      return skill ? [{ ...source, type: 'loaded', skill }] : [];
    }
    case 'PreCompact':
      return [{ ...source, type: 'compacted' }];
    default:
      return undefined;
  }
}
