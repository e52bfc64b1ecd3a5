import type { Skill } from '../../../skills/skill.ts';

// Bundled skills are not on disk. These are the ones in Claude Code 2.1.361; any other needs `external: true`.
const INVOCABLE_NAMES =
  'claude-api code-review dataviz fewer-permission-prompts init keybindings-help loop plugin-authoring run ' +
  'security-review simplify update-config workflow-authoring';
const MANUAL_ONLY_NAMES = 'batch debug deep-research doctor insights run-skill-generator verify';

export function listBundledSkills(): Skill[] {
  const createSkill = (name: string): Skill => ({ name, aliases: [], origin: 'bundled' });
  return [
    ...INVOCABLE_NAMES.split(' ').map(createSkill),
    ...MANUAL_ONLY_NAMES.split(' ').map((name): Skill => ({ ...createSkill(name), blockReason: 'manual-only' })),
  ];
}
