import { defineHook, runHook } from 'cc-hooks-ts';
import type { TriggerEvent } from '../../conversation/event.ts';
import { openWorkspace, type Workspace } from '../../engine/workspace.ts';
import { createNodeFileSystem } from '../../platform/node/file-system.ts';
import { mergeLayers } from '../../rules/load.ts';
import { resolvePath } from '../../util/paths.ts';
import { isHookDisabled } from '../../workspace/launch.ts';
import { deferToProjectHook } from '../defer-to-project-hook.ts';
import { claudeAdapter } from './adapter.ts';
import { handleInput } from './handle-input.ts';
import { isOtherHookRegistered, isPersonalHook } from './installation-scope.ts';
import { createClaudeLaunch } from './launch.ts';

/** Reads one payload from stdin, prints the output and exits. */
export function runClaudeHook(): Promise<void> {
  const hook = defineHook({
    trigger: { UserPromptSubmit: true, PreToolUse: true, PostToolUse: true, PostToolBatch: true, SessionStart: true },
    async run(context) {
      const { input } = context;
      const output = isHookDisabled(process.env) ? undefined : await handleInput(input, openHookWorkspace);
      if (!output) return context.success();
      // The library's type ties each output to one event name, which `formatOutput` guarantees.
      return context.json({ event: input.hook_event_name, output } as Parameters<typeof context.json>[0]);
    },
  });
  return runHook(hook);
}

async function openHookWorkspace(event: TriggerEvent): Promise<Workspace> {
  const fileSystem = createNodeFileSystem();
  const launch = createClaudeLaunch(process.env.CLAUDE_PROJECT_DIR || event.cwd, process.env);
  launch.isProjectTrusted = !(await isPersonalHook(fileSystem, launch, resolvePath(process.argv[1] ?? '')));
  const workspace = await openWorkspace(claudeAdapter, fileSystem, launch);
  const isDeferred = await deferToProjectHook(workspace, event, () => isOtherHookRegistered(workspace));
  return isDeferred ? { ...workspace, ruleSet: mergeLayers([]) } : workspace;
}
