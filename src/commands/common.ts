import { realpathSync, statSync } from 'node:fs';
import { openWorkspace } from '../engine/workspace.ts';
import { claudeAdapter } from '../hosts/claude/adapter.ts';
import { getInstallPaths, type InstallPaths } from '../hosts/claude/install/install-paths.ts';
import { findRegistrations, loadWorkspaceSettings, usesPlugin } from '../hosts/claude/install/status.ts';
import { type ClaudeWorkspace, createClaudeLaunch } from '../hosts/claude/launch.ts';
import type { FileSystem } from '../platform/file-system.ts';
import { createNodeFileSystem } from '../platform/node/file-system.ts';
import { resolvePath } from '../util/paths.ts';

/** The options that every command takes. */
export interface CommonOptions {
  C?: string;
  config?: string;
  json?: boolean;
}

/** 0: success. 1: problems found. A `UsageError` exits with 2. */
export type ExitCode = 0 | 1;

export class UsageError extends Error {}

/** A path given on the command line is relative to `-C`. */
export function resolveArgumentPath({ C = '.' }: CommonOptions, path: string): string {
  return resolvePath(process.cwd(), C, path);
}

export function openCommandWorkspace(
  { C, config }: CommonOptions,
  fileSystem: FileSystem = createNodeFileSystem(),
): Promise<ClaudeWorkspace> {
  const directory = C ?? (process.env.CLAUDE_PROJECT_DIR || '.');
  if (!statSync(directory, { throwIfNoEntry: false })?.isDirectory())
    throw new UsageError(`${directory} is not a directory`);
  const launch = createClaudeLaunch(realpathSync(directory), process.env);
  const ruleFile = config === undefined ? undefined : resolveArgumentPath({ C }, config);
  if (ruleFile && !statSync(ruleFile, { throwIfNoEntry: false })) throw new UsageError(`${ruleFile} does not exist`);
  return openWorkspace(claudeAdapter, fileSystem, { ...launch, ruleFile, isProjectTrusted: true });
}

/** The project's installation paths, then the personal ones. */
export function listInstallScopes({ launch, project }: ClaudeWorkspace): InstallPaths[] {
  const projectPaths = getInstallPaths(launch, project, false);
  if (projectPaths.isPersonal || !launch.configDirectory) return [projectPaths];
  return [projectPaths, getInstallPaths(launch, project, true)];
}

/** The workspace as the installed hook sees it: restricted, if only a personal installation runs here. */
export async function applyInstallationTrust(workspace: ClaudeWorkspace): Promise<ClaudeWorkspace> {
  const { fileSystem, launch } = workspace;
  const registrations = findRegistrations(await loadWorkspaceSettings(workspace), workspace);
  const isPersonal = registrations.every(({ path }) => path === `${launch.configDirectory}/settings.json`);
  if (launch.ruleFile || !isPersonal || (registrations.length === 0 && !usesPlugin(workspace))) return workspace;
  return openWorkspace(claudeAdapter, fileSystem, { ...launch, isProjectTrusted: false });
}
