import type { Workspace } from '../../engine/workspace.ts';
import type { InstallPaths } from '../../hosts/claude/install/install-paths.ts';
import { findLoaderRuleFile, findSkillRulesJson } from '../../hosts/claude/install/peer-hooks.ts';
import { findRuleFile } from '../../hosts/claude/install/plan.ts';
import { formatPath } from '../../terminal/output.ts';

const GENERATE_COMMAND = '  context-skills generate --write';

/** The last lines of `init`'s report. `workspace` must have been opened before the changes were applied. */
export function formatNextSteps(workspace: Workspace, paths: InstallPaths): string[] {
  const rulePath = findRuleFile(paths) ?? `${paths.hooksDirectory}/context-skills.yml`;
  const ruleFile = formatPath(rulePath, workspace);
  const loadedFile = workspace.ruleSet.files.find(({ path }) => path === rulePath);
  if (loadedFile?.rules.length) {
    return [`Your rules are in ${ruleFile}. Next, draft a rule for each skill that has none:`, GENERATE_COMMAND];
  }

  const loaderPath = findLoaderRuleFile(paths);
  if (loaderPath) {
    const loaderFile = formatPath(loaderPath, workspace);
    const status = loadedFile
      ? `The hook does not read ${loaderFile}: move its rules to ${ruleFile}.`
      : `The rules of ${loaderFile} were copied to ${ruleFile}, which is the file that the hook reads.`;
    return [status, 'Next, draft a rule for each skill that has none:', GENERATE_COMMAND];
  }

  // A personal installation also serves this project, whose own file comes first.
  const hasProjectRules = workspace.ruleSet.files.some(({ layer, rules }) => layer === 'project' && rules.length > 0);
  const projectPaths = { ...paths, directory: `${workspace.project.root}/.claude` };
  const personalJsonPath = paths.isPersonal ? findSkillRulesJson(paths) : undefined;
  const jsonPath = (hasProjectRules ? undefined : findSkillRulesJson(projectPaths)) ?? personalJsonPath;
  if (jsonPath) {
    const jsonFile = formatPath(jsonPath, workspace);
    const outputOption = jsonPath === personalJsonPath ? ` --config ${ruleFile}` : '';
    return ['Next, convert your skill-rules.json:', `  context-skills import ${jsonFile} --write${outputOption}`];
  }
  return [`Next, write a rule in ${ruleFile}, or draft one for each skill:`, GENERATE_COMMAND];
}
