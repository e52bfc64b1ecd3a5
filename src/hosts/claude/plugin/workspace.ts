import { createWorkspace, openWorkspace } from '../../../engine/workspace.ts';
import type { FileSystem } from '../../../platform/file-system.ts';
import { toRecord } from '../../../util/values.ts';
import { isHookDisabled } from '../../../workspace/launch.ts';
import type { Project } from '../../../workspace/project.ts';
import { findRepository, type Repository } from '../../../workspace/repository.ts';
import { claudeAdapter } from '../adapter.ts';
import { type ClaudeLaunch, type ClaudeWorkspace, createClaudeLaunch } from '../launch.ts';
import { listHandlers, runsOurHook, type Settings } from '../settings.ts';
import type { Host } from './api.ts';
import { createHostFileSystem } from './file-system.ts';

interface Startup {
  launch: ClaudeLaunch;
  repository: Repository | undefined;
  isDisabled: boolean;
}

/** Constant while Claude Code runs. */
let startup: Startup | undefined;
/** As of the last prompt. `workspace` is undefined if the plugin is disabled or defers to a command hook. */
let latest: { workspace: ClaudeWorkspace | undefined } | undefined;

/** Reads the settings and rule files again. Returns undefined if the plugin must not handle events. */
export async function reloadWorkspace($: Host): Promise<ClaudeWorkspace | undefined> {
  const fileSystem = createHostFileSystem($);
  if (latest?.workspace) prefetchRuleFiles(fileSystem, latest.workspace.project);
  latest = undefined;
  startup ??= await readStartup($, fileSystem);
  const { launch, repository, isDisabled } = startup;
  const settings = isDisabled ? {} : await $.settings.read();
  const isActive = !isDisabled && !(await isCommandHookActive($, settings));
  const workspace = isActive
    ? await openWorkspace(claudeAdapter, fileSystem, { ...launch, known: { repository, settings } })
    : undefined;
  latest = { workspace };
  return workspace;
}

/** The workspace with the rules that the last prompt loaded, so that a tool call reads no rule file. */
export async function getWorkspace($: Host): Promise<ClaudeWorkspace | undefined> {
  if (!latest) return reloadWorkspace($);
  if (!latest.workspace) return undefined;
  const { launch, project, ruleSet } = latest.workspace;
  return createWorkspace(claudeAdapter, createHostFileSystem($), launch, project, ruleSet);
}

async function readStartup($: Host, fileSystem: FileSystem): Promise<Startup> {
  const [directory, HOME, USERPROFILE, CLAUDE_CONFIG_DIR, CONTEXT_SKILLS, pluginDirectories, disableBundledSkills] =
    await Promise.all([
      $.session.root(),
      $.env.get('HOME'),
      $.env.get('USERPROFILE'),
      $.env.get('CLAUDE_CONFIG_DIR'),
      $.env.get('CONTEXT_SKILLS'),
      $.env.get('CLAUDE_CODE_PLUGIN_DIRS'),
      $.env.get('CLAUDE_CODE_DISABLE_BUNDLED_SKILLS'),
    ]);
  const launch = createClaudeLaunch(directory, {
    HOME,
    USERPROFILE,
    CLAUDE_CONFIG_DIR,
    CLAUDE_CODE_PLUGIN_DIRS: pluginDirectories,
    CLAUDE_CODE_DISABLE_BUNDLED_SKILLS: disableBundledSkills,
  });
  return {
    launch,
    repository: await findRepository(fileSystem, launch.directory),
    isDisabled: isHookDisabled({ CONTEXT_SKILLS }),
  };
}

/** The host answers concurrent calls in half the time of sequential ones. `fileSystem` memoizes the results. */
function prefetchRuleFiles(fileSystem: FileSystem, { searchedDirectories, ruleFiles }: Project): void {
  Promise.allSettled([
    ...searchedDirectories.map(fileSystem.list),
    ...ruleFiles.map(({ path }) => fileSystem.stat(path)),
  ]);
}

/** Whether the host runs our command hook, given the merged `settings`. */
async function isCommandHookActive($: Host, settings: Settings): Promise<boolean> {
  if (!registersCommandHook(settings)) return false;
  if (!settings.disableAllHooks && !settings.allowManagedHooksOnly) return true;
  // Only managed settings can set `allowManagedHooksOnly`, or disable a managed hook.
  const policy = await $.settings.read({ source: 'policy' });
  if (policy.disableAllHooks) return false;
  return registersCommandHook(policy) || !(settings.disableAllHooks || policy.allowManagedHooksOnly);
}

function registersCommandHook({ hooks }: Settings): boolean {
  return listHandlers(toRecord(hooks).UserPromptSubmit).some(runsOurHook);
}
