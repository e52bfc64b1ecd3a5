import type { Repository } from './repository.ts';

export type Layer = 'personal' | 'project' | 'local';

/** Where and how the host was started. A host adapter extends it with what its skill discovery needs. */
export interface Launch {
  /** The absolute launch directory. */
  directory: string;
  home: string | undefined;
  /** The absolute directory of the personal rule file. */
  personalRuleDirectory: string | undefined;
  /** The directory of the project and local rule files, relative to the project root. */
  projectRuleDirectory: string;
  layers: Layer[];
  /**
   * True if the host runs the hook only after it has loaded the project's settings, as it does the project's own hook.
   * Otherwise the project's rule files are restricted, unless `trustedProjects` lists the project.
   */
  isProjectTrusted?: boolean;
  /** If set, the only rule file to read. */
  ruleFile?: string;
  /** Results that a long-lived process already has, so that they are not read again. */
  known?: { repository: Repository | undefined };
}

export type Environment = Record<string, string | undefined>;

/** The value of `CONTEXT_SKILLS` with which `withSkillTriggers` disables an installed hook or plugin for its query. */
export const SDK_MODE = 'sdk';

export function isDisabledByUser(env: Environment): boolean {
  return env.CONTEXT_SKILLS?.trim().toLowerCase() === 'off';
}

export function isHookDisabled(env: Environment): boolean {
  return isDisabledByUser(env) || env.CONTEXT_SKILLS === SDK_MODE;
}
