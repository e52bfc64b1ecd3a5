import type { TriggerInput } from '../../rules/input.ts';
import { toList, toOptionalString } from '../../util/values.ts';
import { type FieldReader, readList, validateRuleText } from './field-reader.ts';
import { readExclusions, readGlobs, readKeywords, readPatterns } from './read-conditions.ts';

/** The parts of a rule that depend on the dialect. */
export interface RuleDraft {
  priority: number;
  triggers: TriggerInput[];
  /** Undefined when an exclusion cannot be converted. */
  none: string[] | undefined;
  enforce?: boolean;
}

export type SkillReader = (skill: FieldReader, name: string) => RuleDraft;
type PromptTriggerBuilder = (keywords: string[], patterns: string[]) => TriggerInput[];

const PRIORITIES = new Map([
  ['critical', 2],
  ['high', 1],
  ['medium', 0],
  ['low', -1],
]);

/** Reads the dialect of diet103's hook, in which any one keyword or pattern is a match. */
export function readPlainSkill(
  skill: FieldReader,
  _name: string,
  buildPromptTriggers: PromptTriggerBuilder = (any, patterns) => [{ any }, { patterns }],
): RuleDraft {
  const reader = skill.getChild('promptTriggers');
  const promptTriggers = buildPromptTriggers(readKeywords(reader, 'keywords'), readPatterns(reader, 'intentPatterns'));
  const fileTriggers = readFileTriggers(skill.getChild('fileTriggers'));
  const keywordExclusions = readExclusions(reader, 'keywordExclusions', 'substring');
  const patternExclusions = readExclusions(reader, 'excludePatterns', 'either');
  return {
    priority: readPriority(skill, 'priority'),
    triggers: [...promptTriggers, ...fileTriggers],
    none: keywordExclusions && patternExclusions && [...keywordExclusions, ...patternExclusions],
    enforce: readEnforcement(skill, fileTriggers.length > 0),
  };
}

/** Reads the dialect of LQY-920's hook, which has all conditions under `triggers` and no minimum score. */
export function readUnscoredSkill(skill: FieldReader): RuleDraft {
  const reader = skill.getChild('triggers');
  const any = readKeywords(reader, 'keywords');
  const patterns = [...readPatterns(reader, 'keywordPatterns'), ...readPatterns(reader, 'intentPatterns')];
  const triggers = [{ any }, { patterns }, ...readFileTriggers(reader)];
  return {
    priority: readPriority(skill, 'priority'),
    triggers,
    none: readExclusions(skill, 'excludePatterns', 'either'),
  };
}

/** Reads the dialect of cetej's hook, which has `keywords` and `patterns` directly in the rule. */
export function readFlatSkill(skill: FieldReader): RuleDraft {
  const triggers = [{ any: readKeywords(skill, 'keywords') }, { patterns: readPatterns(skill, 'patterns') }];
  return { priority: readPriority(skill, skill.get('tier') ? 'tier' : 'priority'), triggers, none: [] };
}

function readPriority(skill: FieldReader, key: string): number {
  const priority = PRIORITIES.get(toOptionalString(skill.get(key) ?? 'medium')?.toLowerCase() ?? '');
  if (priority === undefined) skill.addNote(key, 'omitted: expected critical, high, medium or low');
  return priority ?? 0;
}

/** Returns at most one trigger. */
function readFileTriggers(reader: FieldReader): TriggerInput[] {
  const files = readGlobs(reader);
  const hasContentPatterns = toList(reader.get('contentPatterns')).length > 0;
  if (files.length === 0) {
    if (hasContentPatterns) reader.addNote('contentPatterns', 'omitted: `content` requires a valid path pattern');
    return [];
  }
  const { items: content } = readList(reader, 'contentPatterns', (text) =>
    validateRuleText(text, { trigger: { files: '**', content: text } }),
  );
  if (hasContentPatterns && content.length === 0) {
    reader.addNote('pathPatterns', 'omitted: without their contentPatterns they would match too many files');
    return [];
  }
  reader.addNote('pathPatterns', 'now take effect: the original hook ignored them, and they now match context files');
  if (!hasContentPatterns) return [{ files }];
  reader.addNote('contentPatterns', 'now take effect as `content`, which ignores case and restricts the pathPatterns');
  return [{ files, content }];
}

function readEnforcement(skill: FieldReader, hasFiles: boolean): boolean {
  const enforcement = skill.get('enforcement') ?? 'suggest';
  if (enforcement === 'block' && hasFiles) {
    skill.addNote('enforcement', 'block now takes effect as `enforce`: the first matching edit is denied once');
    return true;
  }
  if (enforcement === 'block') skill.addNote('enforcement', 'block omitted: `enforce` requires a `files` trigger');
  else if (enforcement !== 'suggest') skill.addNote('enforcement', 'omitted: expected suggest or block');
  return false;
}
