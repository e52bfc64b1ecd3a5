import type { Workspace } from '../../engine/workspace.ts';
import { serializeRuleFile } from '../../rules/edit/serialize-rules.ts';
import { mergeLayers, type RuleFile } from '../../rules/load.ts';
import { parseRuleFile } from '../../rules/parse.ts';
import type { Rule } from '../../rules/rule.ts';
import { escapeControls } from '../../util/strings.ts';
import type { Draft } from './draft.ts';

export interface CompiledDraft {
  draft: Draft;
  rule: Rule;
}

export const DRAFT_FILE_PATH = '<drafts>';

/** Compiles the YAML that would be written for `draft`. On failure, adds to its problems and returns undefined. */
export function compileDraft(draft: Draft): CompiledDraft | undefined {
  const { rules, problems } = parseRuleFile(serializeRuleFile([draft.rule], undefined));
  for (const { message, fix, excerpt } of problems) {
    draft.problems.push(`${formatProblemText({ message, fix })}${excerpt ? ` (at: ${excerpt.trim()})` : ''}`);
  }
  if (hasControlCharacter(draft.rule)) draft.problems.push('the rule contains a control character');
  const [rule] = rules;
  return rule && draft.problems.length === 0 ? { draft, rule } : undefined;
}

export function formatProblemText({ message, fix }: { message: string; fix?: string }): string {
  return fix ? `${message}; ${fix}` : message;
}

/** A rule file of `drafts`, in which each line number is the draft's index, so that a diagnostic identifies its draft. */
export function createDraftFile(drafts: CompiledDraft[]): RuleFile {
  const rules = drafts.map(({ rule }, line) => ({
    ...rule,
    line,
    triggers: rule.triggers.map((trigger) => ({ ...trigger, line })),
  }));
  return { layer: 'project', path: DRAFT_FILE_PATH, options: {}, rules, problems: [] };
}

/** The workspace as if `drafts` were appended to the project's rule file: they lose ties to its rules. */
export function addDrafts(workspace: Workspace, drafts: CompiledDraft[]): Workspace {
  const { files } = workspace.ruleSet;
  const index = files.filter(({ layer }) => layer === 'personal').length;
  return { ...workspace, ruleSet: mergeLayers(files.toSpliced(index, 0, createDraftFile(drafts))) };
}

function hasControlCharacter(value: unknown): boolean {
  if (typeof value === 'object' && value !== null) return Object.values(value).some(hasControlCharacter);
  const text = String(value).replace(/[\n\t]/g, ' ');
  return escapeControls(text) !== text;
}
