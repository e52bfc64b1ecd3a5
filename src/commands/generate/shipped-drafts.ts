import { basename, dirname, join } from 'pathe';
import { createGlobChecker } from '../../diagnostics/globs.ts';
import type { Workspace } from '../../engine/workspace.ts';
import { readOptionalFile } from '../../platform/file-system.ts';
import { compileRules } from '../../rules/compile.ts';
import { hasName } from '../../skills/skill.ts';
import { getErrorMessage, truncateText } from '../../util/strings.ts';
import { createDraft, type Draft, type TargetSkill } from './draft.ts';
import { convertFrontmatter } from './frontmatter-triggers.ts';
import { parseRuleList } from './parse-answer.ts';

const SHIPPED_FILE_NAMES = ['context-skills.yml', 'context-skills.yaml'];

/** Drafts a rule for each skill whose author ships triggers: in a rule file beside SKILL.md, or else in the frontmatter. */
export async function readShippedDrafts(workspace: Workspace, skills: TargetSkill[]): Promise<Draft[]> {
  const checkGlobs = createGlobChecker(workspace);
  async function matchesProjectFile(glob: string): Promise<boolean> {
    const trigger = compileRules({ skills: { name: 'glob', trigger: { files: glob } } }).rules[0]?.triggers[0];
    return !trigger || !(await checkGlobs(trigger, '')).some(({ kind }) => kind === 'matches-no-file');
  }

  const drafts: Draft[] = [];
  for (const skill of skills) {
    const draft = (await readSkillFile(workspace, skill)) ?? (await convertFrontmatter(skill, matchesProjectFile));
    if (draft) drafts.push(draft);
  }
  return drafts;
}

async function readSkillFile({ fileSystem }: Workspace, skill: TargetSkill): Promise<Draft | undefined> {
  // A command file shares its directory with other skills.
  if (basename(skill.path).toUpperCase() !== 'SKILL.MD') return undefined;
  for (const fileName of SHIPPED_FILE_NAMES) {
    try {
      const text = await readOptionalFile(fileSystem, join(dirname(skill.path), fileName));
      if (text !== undefined) return parseSkillFile(text, skill);
    } catch (error) {
      return { ...createDraft(skill, 'skill-file', {}), problems: [`${fileName}: ${getErrorMessage(error)}`] };
    }
  }
  return undefined;
}

function parseSkillFile(text: string, skill: TargetSkill): Draft {
  const { rules, syntaxError } = parseRuleList(text.replace(/\r\n?/g, '\n'));
  if (syntaxError) throw new Error(syntaxError);
  // The author cannot know the namespace under which the skill is installed.
  const ownRule = rules.find(({ name }) => hasName(skill, name) || skill.name.endsWith(`:${name}`));
  if (!ownRule) throw new Error(`\`skills\` has no rule named "${skill.name}"`);
  const draft = { ...createDraft(skill, 'skill-file', ownRule.fields), problems: ownRule.problems };
  for (const { name } of rules.filter((rule) => rule !== ownRule)) {
    draft.notes.push(`omitted the rule "${truncateText(name, 80)}": a skill may ship only one rule, its own`);
  }
  return draft;
}
