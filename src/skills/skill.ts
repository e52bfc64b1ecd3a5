export type Origin =
  'managed' | 'personal' | 'project' | 'added' | 'plugin' | 'synced' | 'nested' | 'bundled' | 'external';

/** A file that may define a skill. */
export interface SkillFile {
  name: string;
  path: string;
  origin: Origin;
  /** The namespace at the start of `name`, such as `plugin:`. May be empty. */
  prefix: string;
  /** How the frontmatter `name` is used. */
  frontmatterName: 'alias' | 'ignored' | 'canonical';
  /** The skills directory, when `path` was built from a rule's name without listing that directory. */
  unlistedDirectory?: string;
  /** Whether the skill is also known by its name without `prefix`. */
  hasUnprefixedAlias?: boolean;
  /** Whether `path` is a manifest that holds the skill inline, and so has no frontmatter. */
  isInline?: boolean;
}

export interface Skill {
  name: string;
  aliases: string[];
  origin: Origin;
  path?: string;
  /** The host registers it only after the model has accessed a matching file. */
  isConditional?: boolean;
  /** It runs in a fork of the conversation. */
  runsInFork?: boolean;
  blockReason?: BlockReason;
}

export type BlockReason = 'manual-only' | 'switched-off' | 'denied' | 'not-offered';
export type UnavailableReason = BlockReason | 'missing';

/** Each `cause` completes "The skill …". */
export const UNAVAILABLE_MESSAGES: Record<UnavailableReason, { cause: string; fix: string }> = {
  missing: { cause: 'is not installed', fix: 'install it, or add `external: true` to its rule if it is not on disk' },
  'manual-only': { cause: 'is manual-only', fix: 'type its /name yourself, or let the model invoke it' },
  'switched-off': {
    cause: 'is disabled in the settings',
    fix: 'enable it (in Claude Code, see `skillOverrides`, `enabledPlugins` and `disableBundledSkills`), or remove the rule',
  },
  denied: { cause: 'is denied by a permission rule', fix: 'remove it from `permissions.deny`, or remove the rule' },
  'not-offered': { cause: 'is not in the `skills` option', fix: 'add it there' },
};

export function hasName(skill: Skill, name: string): boolean {
  return skill.name === name || skill.aliases.includes(name);
}
