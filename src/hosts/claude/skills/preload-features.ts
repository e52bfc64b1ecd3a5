import { toList } from '../../../util/values.ts';

/** The frontmatter keys that take effect only when the Skill tool loads the skill. */
const LOAD_TIME_KEYS = ['allowed-tools', 'disallowed-tools', 'hooks', 'model', 'effort', 'arguments'];

/** Names the first feature of a SKILL.md that its plain text would lose. */
export function findUnsupportedPreloadFeature(frontmatter: Record<string, unknown>, body: string): string | undefined {
  if (frontmatter.context === 'fork') return '`context: fork`';
  const key = LOAD_TIME_KEYS.find((name) =>
    toList(frontmatter[name]).some((value) => value !== '' && value !== 'inherit'),
  );
  if (key) return `\`${key}\``;
  if (/\$ARGUMENTS\b/.test(body) || (frontmatter['argument-hint'] && /\$\d\b/.test(body))) return 'arguments';
  if (/(?:^|\s)!`[^`]|^\s*```!/m.test(body)) return 'inline shell commands';
  return /\$\{(?:CLAUDE_(?!SKILL_DIR\})\w+|user_config\.\w+)\}/.exec(body)?.[0];
}
