import { join } from 'pathe';
import { findOurHandlers } from '../../../install/handlers.ts';
import type { FileProblem } from '../../../rules/load.ts';
import { toOptionalString, toRecord } from '../../../util/values.ts';
import { isDisabledByUser } from '../../../workspace/launch.ts';
import type { ClaudeWorkspace } from '../launch.ts';
import { type LoadedSettingsFile, loadSettingsFiles, type Settings } from '../settings.ts';
import { parseInvocation } from './handler.ts';
import { getInstallPaths } from './install-paths.ts';
import { listPeerHookNames } from './peer-hooks.ts';
import { hasPlugin } from './plan.ts';

// The installation status that `init`, `match` and `check` report.

/** The settings files that Claude Code loads here, lowest precedence first. */
export function loadWorkspaceSettings({ fileSystem, launch, project }: ClaudeWorkspace): Promise<LoadedSettingsFile[]> {
  return loadSettingsFiles(fileSystem, launch, project);
}

/** The settings files from which our hook runs here. */
export function findRegistrations(
  files: LoadedSettingsFile[],
  { launch, project }: ClaudeWorkspace,
): LoadedSettingsFile[] {
  // The root's local settings do load in a subdirectory, but the variable then expands to that subdirectory.
  const hasWrongPath = (path: string, handler: Settings): boolean =>
    launch.directory !== project.root &&
    path === join(project.root, '.claude/settings.local.json') &&
    parseInvocation(handler).path.includes('CLAUDE_PROJECT_DIR');
  return files.filter(({ path, settings }) =>
    findOurHandlers(settings, 'UserPromptSubmit').some((handler) => !hasWrongPath(path, handler)),
  );
}

/** The effective `CONTEXT_SKILLS`. `source` is the settings file that sets it, or else the launch directory. */
export function resolveModeVariable(
  files: LoadedSettingsFile[],
  { launch }: ClaudeWorkspace,
): { value: string | undefined; source: string } {
  for (const { path, settings } of files.toReversed()) {
    const value = toOptionalString(toRecord(settings.env).CONTEXT_SKILLS);
    if (value !== undefined) return { value, source: path };
  }
  return { value: process.env.CONTEXT_SKILLS, source: launch.directory };
}

/** The source of `CONTEXT_SKILLS=off`, if that is the effective value. */
export function findDisablingSource(files: LoadedSettingsFile[], workspace: ClaudeWorkspace): string | undefined {
  const { value, source } = resolveModeVariable(files, workspace);
  return isDisabledByUser({ CONTEXT_SKILLS: value }) ? source : undefined;
}

export function usesPlugin({ launch, project }: ClaudeWorkspace): boolean {
  return launch.configDirectory !== undefined && hasPlugin(getInstallPaths(launch, project, true));
}

export async function findPeerHooks(workspace: ClaudeWorkspace): Promise<FileProblem[]> {
  const { launch, project } = workspace;
  const files = await loadWorkspaceSettings({ ...workspace, launch: { ...launch, directory: project.root } });
  return files.flatMap(({ path, settings }) =>
    listPeerHookNames(settings).map((name) => ({
      file: path,
      message: `the hook ${name} is still registered, so Claude gets skill hints from two hooks`,
      fix: 'remove its entry under "UserPromptSubmit"',
    })),
  );
}

/** Claude Code started in a subdirectory does not load the root's hook. */
export async function checkLaunchDirectory(workspace: ClaudeWorkspace): Promise<FileProblem[]> {
  const { launch, project } = workspace;
  if (launch.directory === project.root || usesPlugin(workspace)) return [];
  const file = join(project.root, '.claude/settings.json');
  if (findRegistrations(await loadWorkspaceSettings(workspace), workspace).length > 0) return [];
  const message = "the project's hook does not run when Claude Code is started in this subdirectory";
  return [{ file, message, fix: `start it in ${project.root}, or run \`context-skills init --user\`` }];
}
