import { resolvePath } from '../util/paths.ts';
import type { Environment, Launch } from '../workspace/launch.ts';

/** The part of a launch that all hosts share. They read the same rule files, which are in Claude Code's directories. */
export function createBaseLaunch(directory: string, env: Environment): Launch {
  const profile = env.HOME || env.USERPROFILE;
  const home = profile ? resolvePath(profile) : undefined;
  const configDirectory = env.CLAUDE_CONFIG_DIR
    ? resolvePath(directory, env.CLAUDE_CONFIG_DIR)
    : home && resolvePath(home, '.claude');
  return {
    directory: resolvePath(directory),
    home,
    personalRuleDirectory: configDirectory && resolvePath(configDirectory, 'hooks'),
    projectRuleDirectory: '.claude/hooks',
    layers: ['personal', 'project', 'local'],
  };
}
