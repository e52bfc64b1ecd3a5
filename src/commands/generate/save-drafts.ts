import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'pathe';
import type { ClaudeWorkspace } from '../../hosts/claude/launch.ts';
import { mergeEntries, readJson } from '../../hosts/claude/settings.ts';
import { applyChange } from '../../install/changes.ts';
import type { Skill } from '../../skills/skill.ts';
import { RULE_FILE_BASE_NAMES } from '../../workspace/project.ts';
import type { CommonOptions } from '../common.ts';
import { planRuleWrite, resolveOutputPath, type WriteResult } from '../write-rules.ts';
import type { Draft } from './draft.ts';

/** Adds `drafts` to the rule files. If one file cannot take its rules, none is modified. */
export async function writeDrafts(
  drafts: Draft[],
  workspace: ClaudeWorkspace,
  options: CommonOptions,
): Promise<WriteResult[]> {
  const projectPath = resolveOutputPath(workspace, options);
  const { ruleFiles, root } = workspace.project;
  const localPath =
    ruleFiles.find(({ layer }) => layer === 'local')?.path ??
    join(root, workspace.launch.projectRuleDirectory, `${RULE_FILE_BASE_NAMES.local}.yml`);
  const projectSettings = await readJson(workspace.fileSystem, join(root, '.claude/settings.json'));
  const enabledPlugins = mergeEntries([projectSettings], 'enabledPlugins');
  const draftsByPath = Map.groupBy(drafts, ({ skill }) =>
    options.config === undefined && isPersonalSkill(skill, enabledPlugins) ? localPath : projectPath,
  );
  const plans = [...draftsByPath].map(([path, pathDrafts]) =>
    planRuleWrite(
      path,
      pathDrafts.map(({ rule }) => rule),
      workspace,
    ),
  );
  for (const change of plans.flatMap(({ changes }) => changes)) applyChange(change);
  return plans.map(({ result }) => result);
}

/** Whether teammates may lack the skill, so that a committed rule for it would fail their `check`. */
function isPersonalSkill({ name, origin }: Skill, projectPlugins: Map<string, unknown>): boolean {
  if (origin !== 'plugin') return origin === 'personal' || origin === 'synced';
  return ![...projectPlugins].some(([id, isEnabled]) => isEnabled && name.startsWith(`${id.split('@')[0]}:`));
}

/** Saves `yaml` outside the project, so that `--from` can apply it without another model run. Returns the path. */
export function saveTemporaryCopy(yaml: string): string {
  const path = join(mkdtempSync(join(tmpdir(), 'context-skills-')), 'drafts.yml');
  writeFileSync(path, yaml);
  return path;
}
