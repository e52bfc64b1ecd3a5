import type { RuleInput } from '../../rules/input.ts';
import type { SkillSource } from '../../skills/frontmatter.ts';
import type { Skill } from '../../skills/skill.ts';
import { truncateText } from '../../util/strings.ts';

/** A skill that needs a rule. */
export interface TargetSkill extends Skill {
  path: string;
  source: SkillSource;
}

/** `answer` is the file given to `--from`. */
export type DraftSource = 'skill-file' | 'frontmatter' | 'model' | 'answer';

/** A proposed rule. `rule` is untrusted, and conforms to its type only once the checks have passed. */
export interface Draft {
  skill: TargetSkill;
  source: DraftSource;
  rule: RuleInput;
  /** Why the rule cannot be used. Sent to the model for repair, so it must never quote the user's prompts. */
  problems: string[];
  /** What was dropped from the source, or needs review. */
  notes: string[];
  examples?: { passed: number; failed: number };
  /** The number of past prompts that the rule matches. */
  historyMatchCount?: number;
}

/** In output order. The other keys would let a SKILL.md write to the model's context or deny tool calls. */
const ALLOWED_KEYS = ['name', 'description', 'group', 'priority', 'trigger', 'examples'];

/** Creates a draft for `skill` from the allowed keys of `fields`. */
export function createDraft(skill: TargetSkill, source: DraftSource, fields: Record<string, unknown>): Draft {
  const { trigger } = fields;
  const values: Record<string, unknown> = {
    ...fields,
    name: skill.name,
    trigger: Array.isArray(trigger) && trigger.length === 1 ? trigger[0] : trigger,
  };
  const entries = ALLOWED_KEYS.map((key) => [key, values[key]]).filter(([, value]) => (value ?? '') !== '');
  const notes = Object.keys(fields)
    .filter((key) => !ALLOWED_KEYS.includes(key))
    .map((key) => `omitted \`${truncateText(key, 60)}\`: a draft may set only ${ALLOWED_KEYS.join(', ')}`);
  return { skill, source, rule: Object.fromEntries(entries), problems: [], notes };
}

export function isValidDraft({ problems }: Draft): boolean {
  return problems.length === 0;
}
