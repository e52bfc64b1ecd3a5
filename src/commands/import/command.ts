import type { Workspace } from '../../engine/workspace.ts';
import { applyChange, pathExists } from '../../install/changes.ts';
import { readOptionalFile } from '../../platform/file-system.ts';
import { serializeRuleFile } from '../../rules/edit/serialize-rules.ts';
import { parseRuleFile } from '../../rules/parse.ts';
import { formatPath, printJson, printLines } from '../../terminal/output.ts';
import { escapeControls, formatCount, getErrorMessage, truncateText } from '../../util/strings.ts';
import { type CommonOptions, type ExitCode, openCommandWorkspace, resolveArgumentPath, UsageError } from '../common.ts';
import { formatWriteResult, planRuleWrite, resolveOutputPath, validateSize, type WriteResult } from '../write-rules.ts';
import { type Conversion, type ConversionNote, convertSkillRules } from './convert-rules.ts';

export interface ImportOptions extends CommonOptions {
  write?: boolean;
}

const MAX_LISTED_NAMES = 4;

export async function runImportCommand(file: string, options: ImportOptions): Promise<ExitCode> {
  // For this command `--config` is the output path, which need not exist yet.
  const workspace = await openCommandWorkspace({ C: options.C });
  const conversion = await convertFile(resolveArgumentPath(options, file), workspace);
  const { dialect, rules, maxSkills, notes } = conversion;
  const yaml = validateSize(serializeRuleFile(rules, maxSkills));
  const written = options.write ? writeRules(resolveOutputPath(workspace, options), conversion, workspace) : null;

  if (options.json) printJson({ dialect, yaml, notes, written });
  else {
    printLines(written ? formatWriteResult(written, workspace) : yaml.trimEnd());
    const heading = `Converted ${formatCount(rules.length, 'rule')} from the ${dialect} dialect.`;
    process.stderr.write(`${[heading, ...notes.flatMap(formatNote)].map(escapeControls).join('\n')}\n`);
  }
  return 0;
}

async function convertFile(path: string, workspace: Workspace): Promise<Conversion> {
  if (!pathExists(path)) throw new UsageError(`${path} does not exist`);
  try {
    return convertSkillRules(JSON.parse((await readOptionalFile(workspace.fileSystem, path)) ?? ''));
  } catch (error) {
    const cause = `${error instanceof SyntaxError ? 'invalid JSON or not UTF-8: ' : ''}${getErrorMessage(error)}`;
    throw new Error(`cannot import ${formatPath(path, workspace)} as a skill-rules.json: ${cause}`);
  }
}

function writeRules(file: string, { rules, maxSkills, notes }: Conversion, workspace: Workspace): WriteResult {
  const { result, text, changes } = planRuleWrite(file, rules, workspace, maxSkills);
  changes.forEach(applyChange);
  if (result.kept.length > 0) {
    notes.push({
      key: 'skills',
      message: 'omitted: the rule file already has a rule with this name',
      skills: result.kept,
    });
  }
  if (maxSkills && parseRuleFile(text).options.maxSkills !== maxSkills) {
    const message = `omitted, because the rule file is not empty: set \`maxSkills: ${maxSkills}\` in it to apply this value`;
    notes.push({ key: 'config.maxSkillsToShow', message, skills: [] });
  }
  return result;
}

function formatNote({ key, message, skills }: ConversionNote): string[] {
  // A disabled or omitted rule needs a manual fix, so the `skills` note lists every name.
  const listedSkills =
    key === 'skills' || skills.length <= MAX_LISTED_NAMES + 1 ? skills : skills.slice(0, MAX_LISTED_NAMES);
  const overflowSuffix = skills.length > listedSkills.length ? ` and ${skills.length - listedSkills.length} more` : '';
  const names = listedSkills.map((name) => truncateText(name, 80)).join(', ');
  const lines = [`  ${key}: ${message}`];
  if (skills.length > 0) lines.push(`    in ${names}${overflowSuffix}`);
  return lines;
}
