import { dirname } from 'pathe';
import type { Workspace } from '../../engine/workspace.ts';
import type { DiscoveryContext } from '../../skills/discovery-context.ts';
import type { Environment, Launch } from '../../workspace/launch.ts';
import type { Repository } from '../../workspace/repository.ts';
import { createBaseLaunch } from '../base-launch.ts';

/** Determines which settings and skills Claude Code loads. */
export interface ClaudeLaunch extends Launch {
  configDirectory: string | undefined;
  /** The system-wide directory of managed settings and skills. */
  managedDirectory: string;
  /** The environment variables that change which skills Claude Code loads. */
  hostVariables: { CLAUDE_CODE_PLUGIN_DIRS?: string; CLAUDE_CODE_DISABLE_BUNDLED_SKILLS?: string };
  /** The Agent SDK's `additionalDirectories`, `plugins`, `disallowedTools`, `skills` and `settings`. */
  addedDirectories?: string[];
  pluginDirectories?: string[];
  denyRules?: string[];
  allowedSkills?: string[];
  settings?: string | object;
  /** The plugin gets the merged settings from Claude Code. */
  known?: { repository: Repository | undefined; settings: Record<string, unknown> };
}

export type ClaudeWorkspace = Workspace<ClaudeLaunch>;
export type ClaudeDiscoveryContext = DiscoveryContext<ClaudeLaunch>;

export function createClaudeLaunch(directory: string, env: Environment): ClaudeLaunch {
  const { known, ...launch } = createBaseLaunch(directory, env);
  const { CLAUDE_CODE_PLUGIN_DIRS, CLAUDE_CODE_DISABLE_BUNDLED_SKILLS } = env;
  return {
    ...launch,
    configDirectory: launch.personalRuleDirectory && dirname(launch.personalRuleDirectory),
    managedDirectory: getManagedDirectory(launch.directory, launch.home),
    hostVariables: { CLAUDE_CODE_PLUGIN_DIRS, CLAUDE_CODE_DISABLE_BUNDLED_SKILLS },
  };
}

/** The plugin sandbox does not expose the platform, so it is inferred from the paths. */
function getManagedDirectory(launchDirectory: string, home: string | undefined): string {
  if (/^(?:[A-Z]:|\/\/)/.test(launchDirectory)) return 'C:/Program Files/ClaudeCode';
  const isMacOs = [home, launchDirectory].some((path) => /^\/(?:Users|Volumes)\//.test(path ?? ''));
  return isMacOs ? '/Library/Application Support/ClaudeCode' : '/etc/claude-code';
}
