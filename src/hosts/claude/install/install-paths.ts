import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, join, normalize } from 'pathe';
import type { Project } from '../../../workspace/project.ts';
import type { ClaudeLaunch } from '../launch.ts';
import { HOOK_FILE } from '../settings.ts';

/** The paths of an installation, in a project's `.claude`, or the user's config directory. */
export interface InstallPaths {
  isPersonal: boolean;
  directory: string;
  hooksDirectory: string;
  hookPath: string;
  settingsPath: string;
  pluginDirectory: string;
}

export function getInstallPaths(
  { directory: workingDirectory, configDirectory }: ClaudeLaunch,
  { root }: Project,
  user: boolean,
): InstallPaths {
  const isConfigDirectory = (claudeDir: string): boolean =>
    configDirectory !== undefined && resolveRealPath(claudeDir) === resolveRealPath(configDirectory);
  // Where the home directory is a repository, a working directory below it is a project of its own.
  const isBelowHome =
    isConfigDirectory(join(root, '.claude')) && !`${workingDirectory}/`.startsWith(join(root, '.claude/'));
  const projectClaudeDir = join(isBelowHome ? workingDirectory : root, '.claude');
  // Run in the home directory, the project's `.claude` is the personal one.
  const isPersonal = user || isConfigDirectory(projectClaudeDir);
  const directory = isPersonal ? configDirectory : projectClaudeDir;
  if (!directory) throw new Error('cannot find the personal Claude directory: set HOME or CLAUDE_CONFIG_DIR');
  return {
    isPersonal,
    directory,
    hooksDirectory: `${directory}/hooks`,
    hookPath: `${directory}/hooks/${HOOK_FILE}`,
    settingsPath: `${directory}/settings.json`,
    pluginDirectory: `${directory}/skills/context-skills`,
  };
}

/** `path` need not exist. */
function resolveRealPath(path: string): string {
  return existsSync(path) || dirname(path) === path
    ? normalize(realpathSync(path))
    : join(resolveRealPath(dirname(path)), basename(path));
}

/** An installed hook may end with a comment that lists the settings that were empty before, for `uninstall` to keep. */
const EMPTY_PARTS_COMMENT = /^\/\/ Empty before init: (.*)\r?\n/m;

export function appendEmptyPartsComment(bundle: string, emptyParts: string[]): string {
  return emptyParts.length > 0 ? `${bundle}// Empty before init: ${emptyParts.join(' ')}\n` : bundle;
}

export function parseInstalledBundle(content: string): { bundle: string; emptyParts: string[] } {
  const [comment = '', partNames] = EMPTY_PARTS_COMMENT.exec(content) ?? [];
  return { bundle: content.replace(comment, '').replaceAll('\r\n', '\n'), emptyParts: partNames?.split(' ') ?? [] };
}
