import type { Workspace } from '../engine/workspace.ts';
import { type Change, planFileWrite, readFileText } from '../install/changes.ts';
import { MAX_FILE_BYTES } from '../platform/file-system.ts';
import { mergeRules } from '../rules/edit/merge-rules.ts';
import type { RuleInput } from '../rules/input.ts';
import { formatPath } from '../terminal/output.ts';
import { formatCount, getErrorMessage } from '../util/strings.ts';
import { RULE_FILE_BASE_NAMES } from '../workspace/project.ts';
import { type CommonOptions, resolveArgumentPath } from './common.ts';

export interface WriteResult {
  file: string;
  added: string[];
  /** The names of the skills that already had a rule in `file`. */
  kept: string[];
}

/** The file that `--write` modifies: `--config`, or else the project's rule file. */
export function resolveOutputPath({ project, launch }: Workspace, { C, config }: CommonOptions): string {
  if (config !== undefined) return resolveArgumentPath({ C }, config);
  const projectRuleFile = project.ruleFiles.find(({ layer }) => layer === 'project');
  return projectRuleFile?.path ?? `${project.root}/${launch.projectRuleDirectory}/${RULE_FILE_BASE_NAMES.project}.yml`;
}

/** Plans the addition of `rules` to `file`. `text` is the file's content after the changes. */
export function planRuleWrite(
  file: string,
  rules: RuleInput[],
  workspace: Workspace,
  maxSkills?: number,
): { result: WriteResult; text: string; changes: Change[] } {
  try {
    const { text, added, kept } = mergeRules(readFileText(file) ?? '', rules, maxSkills);
    const changes = added.length > 0 ? planFileWrite(file, validateSize(text)) : [];
    return { result: { file, added, kept }, text, changes };
  } catch (error) {
    throw new Error(`${formatPath(file, workspace)} was not modified: ${getErrorMessage(error)}`);
  }
}

export function validateSize(yaml: string): string {
  const byteCount = Buffer.byteLength(yaml);
  if (byteCount > MAX_FILE_BYTES) {
    throw new Error(`the rule file would be ${byteCount} bytes; the maximum is ${MAX_FILE_BYTES}`);
  }
  return yaml;
}

export function formatWriteResult({ file, added }: WriteResult, workspace: Workspace): string {
  const path = formatPath(file, workspace);
  return added.length > 0 ? `Added ${formatCount(added.length, 'rule')} to ${path}.` : `Nothing to add to ${path}.`;
}
