import type { HostEvent, ToolEvent } from '../conversation/event.ts';
import { createMemoryStateStore } from '../conversation/store.ts';
import type { RuleSet } from '../rules/load.ts';
import type { DryRunInput } from '../rules/rule.ts';
import { type EventResult, handleEvent } from './handle-event.ts';
import type { ToolKind } from './host-adapter.ts';
import type { Workspace } from './workspace.ts';

/** Simulates `input` as the start of a new conversation: the prompt, then the tool calls. */
export async function simulateInput(workspace: Workspace, input: DryRunInput): Promise<EventResult[]> {
  const store = createMemoryStateStore();
  const results: EventResult[] = [];
  for (const event of createEvents(workspace, input))
    results.push(await handleEvent(event, async () => workspace, store));
  return results;
}

/** With a prompt, `files` are open in the editor. Without one, the model edits them, unless `tool` only reads. */
function createEvents({ host, launch }: Workspace, input: DryRunInput): HostEvent[] {
  const { prompt, previousReply, content, command, tool } = input;
  const source = { conversationId: 'dry run', agentId: '', cwd: launch.directory };
  const toolKind = tool === undefined ? undefined : host.tools[tool];
  const files = input.files.map((path) => ({ path, content, isWrite: toolKind !== 'read' }));
  function createToolCall(defaultKind: ToolKind): ToolEvent {
    const toolName = tool ?? Object.keys(host.tools).find((name) => host.tools[name] === defaultKind) ?? '';
    return { ...source, type: 'tool', callId: undefined, toolName, files: [] };
  }

  const events: HostEvent[] = [];
  if (prompt !== undefined) {
    events.push({
      ...source,
      type: 'prompt',
      text: prompt,
      files,
      history: { readPreviousReply: async () => previousReply },
    });
  }
  const toolFiles = prompt === undefined || tool !== undefined ? files : [];
  for (const file of toolFiles) events.push({ ...createToolCall('edit'), files: [file] });
  if (command !== undefined) {
    events.push({
      ...createToolCall('posix'),
      script: { text: command, dialect: toolKind === 'powershell' ? toolKind : 'posix' },
    });
  } else if (tool !== undefined && files.length === 0) {
    events.push(createToolCall('edit'));
  }
  return events;
}

/** A workspace in which only `ruleSet` matters: it is launched at the project root, has every skill, and has `auto` off. */
export function isolateRules(workspace: Workspace, ruleSet: RuleSet): Workspace {
  return {
    ...workspace,
    launch: { ...workspace.launch, directory: workspace.project.root },
    ruleSet: { ...ruleSet, options: { ...ruleSet.options, auto: false } },
    getCatalog: () => ({
      ...workspace.getCatalog(),
      findSkill: async (name) => ({ name, aliases: [], origin: 'external' }),
    }),
  };
}
