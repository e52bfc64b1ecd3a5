import { dirname } from 'pathe';
import type { BlockReason, Skill } from '../../../skills/skill.ts';
import { toOptionalString, toRecord, toStringList } from '../../../util/values.ts';
import type { ClaudeDiscoveryContext } from '../launch.ts';
import { mergeEntries, readJson, type Settings } from '../settings.ts';
import { MANIFEST_PATH, SKILLS_DIR_MARKETPLACE } from './plugins.ts';

/** Returns a function that tells why the settings or the launch options keep Claude from invoking a skill. */
export function createBlockChecker(
  { fileSystem, launch }: ClaudeDiscoveryContext,
  settings: Settings[],
): (skill: Skill) => Promise<BlockReason | undefined> {
  const overrides = mergeEntries(settings, 'skillOverrides');
  const denyRules = [
    ...settings.flatMap((file) => toStringList(toRecord(file.permissions).deny)),
    ...(launch.denyRules ?? []),
  ];
  const disabledPluginIds = [...mergeEntries(settings, 'enabledPlugins')]
    .filter(([id, isEnabled]) => isEnabled === false && id.endsWith(`@${SKILLS_DIR_MARKETPLACE}`))
    .map(([id]) => id);

  function areBundledSkillsDisabled(): boolean {
    const variable =
      toOptionalString(mergeEntries(settings, 'env').get('CLAUDE_CODE_DISABLE_BUNDLED_SKILLS')) ??
      launch.hostVariables.CLAUDE_CODE_DISABLE_BUNDLED_SKILLS;
    if (/^(1|true|yes|on)$/i.test(variable?.trim() ?? '')) return true;
    return Boolean(settings.findLast((file) => 'disableBundledSkills' in file)?.disableBundledSkills);
  }

  /** Disabling `NAME@skills-dir` also disables the SKILL.md at the root of that plugin. */
  async function isInDisabledPlugin({ path }: Skill): Promise<boolean> {
    if (disabledPluginIds.length === 0 || !path) return false;
    const { name } = await readJson(fileSystem, `${dirname(path)}/${MANIFEST_PATH}`);
    return typeof name === 'string' && disabledPluginIds.includes(`${name}@${SKILLS_DIR_MARKETPLACE}`);
  }

  return async (skill) => {
    const names = [skill.name, ...skill.aliases];
    if (skill.origin === 'bundled' && areBundledSkillsDisabled()) return 'switched-off';
    if (skill.origin !== 'plugin') {
      const override = overrides.get(skill.name);
      if (override === 'off' || override === 'user-invocable-only') return 'switched-off';
      if (await isInDisabledPlugin(skill)) return 'switched-off';
    }
    if (denyRules.some((rule) => names.some((name) => matchesSkillRule(rule, name)))) return 'denied';
    if (launch.allowedSkills && !names.some((name) => launch.allowedSkills?.includes(name))) return 'not-offered';
    return undefined;
  };
}

/** `Skill` matches every name, `Skill(x)` one, `Skill(x:*)` and `Skill(x *)` a prefix, and `Skill(skill:x-*)` a pattern. */
export function matchesSkillRule(rule: string, name: string): boolean {
  if (rule === 'Skill' || rule === 'Skill(*)') return true;
  const pattern = /^Skill\(skill:(.+)\)$/.exec(rule)?.[1];
  if (pattern !== undefined) return matchesWildcards(pattern.trim(), name);
  const [, target, wildcard] = /^Skill\(\/?(.+?)([: ]\*)?\)$/.exec(rule) ?? [];
  return target !== undefined && (wildcard ? name.startsWith(target) : name === target);
}

/** `*` matches any text. A regular expression could backtrack exponentially on a pattern from a cloned repository. */
function matchesWildcards(pattern: string, name: string): boolean {
  const [first = '', ...literals] = pattern.split('*');
  const last = literals.pop();
  if (last === undefined) return name === first;
  let offset = first.length;
  for (const literal of literals) {
    const index = name.indexOf(literal, offset);
    if (index < 0) return false;
    offset = index + literal.length;
  }
  return name.startsWith(first) && name.slice(offset).endsWith(last);
}
