import type { RuleInput } from '../../rules/input.ts';
import { getErrorMessage, truncateText } from '../../util/strings.ts';
import { toList, toOptionalString, toRecord } from '../../util/values.ts';
import { type Dialect, readSkillEntries, selectDialect } from './dialects.ts';
import {
  createFieldReader,
  type FieldReader,
  type NoteHandler,
  sanitizeText,
  validateRuleText,
} from './field-reader.ts';
import type { RuleDraft } from './plain-dialect.ts';

export interface Conversion {
  dialect: Dialect['name'];
  maxSkills?: number;
  rules: RuleInput[];
  notes: ConversionNote[];
}

/** Reports that a key was omitted or behaves differently. `skills` is empty for a top-level key. */
export interface ConversionNote {
  key: string;
  message: string;
  skills: string[];
}

/** Forks of the original hooks add exclusion keys under various names. */
const EXCLUSION_KEY = /^(?!_).*(exclu|negativ|veto)/i;

/** Converts the parsed content of a `skill-rules.json` to rules. Throws if `data` is in no known dialect. */
export function convertSkillRules(data: unknown): Conversion {
  const notes = new Map<string, ConversionNote>();
  function createNoteHandler(skillName?: string): NoteHandler {
    return (key, message) => {
      const note = notes.getOrInsert(`${key} ${message}`, { key: truncateText(key, 100), message, skills: [] });
      if (skillName !== undefined && note.skills.at(-1) !== skillName) note.skills.push(skillName);
    };
  }

  const file = createFieldReader(data, createNoteHandler());
  const skills = readSkillEntries(toRecord(data), file);
  const dialect = selectDialect(toRecord(data), file, skills);
  const rules: RuleInput[] = [];
  const ruleNames = new Set<string>();
  for (const [name, value] of skills) {
    const skill = createFieldReader(value, createNoteHandler(name));
    try {
      validateRuleText(name, { name, enabled: false });
    } catch (error) {
      skill.addNote('skills', `omitted: ${getErrorMessage(error)}`);
      continue;
    }
    if (ruleNames.has(name.trim())) {
      skill.addNote('skills', 'omitted: an earlier rule has the same name');
      continue;
    }
    ruleNames.add(name.trim());
    rules.push(buildRule(name.trim(), skill, dialect.readSkill(skill, name)));
  }
  const maxSkills = readMaxSkills(file.getChild('config')) ?? dialect.maxSkills;
  file.reportUnreadKeys();
  return { dialect: dialect.name, maxSkills, rules, notes: [...notes.values()] };
}

function buildRule(name: string, skill: FieldReader, draft: RuleDraft): RuleInput {
  const { priority, none, enforce } = draft;
  const description = skill.get('description');
  if (description !== undefined && !toOptionalString(description)) {
    skill.addNote('description', 'omitted: expected a non-empty string');
  }
  const triggers = draft.triggers
    .filter((trigger) => Object.values(trigger).some((value) => toList(value).length > 0))
    .map((trigger) => (none?.length ? { ...trigger, none } : trigger));
  const wasDisabled = skill.get('enabled') === false || skill.get('disabled') === true;
  const unreadKeys = skill.reportUnreadKeys();
  let disabledReason: string | undefined;
  if (!none || unreadKeys.some((key) => EXCLUSION_KEY.test(key))) disabledReason = 'an exclusion cannot be converted';
  else if (triggers.length === 0) disabledReason = 'the rule has no trigger';
  if (disabledReason) skill.addNote('skills', `imported with \`enabled: false\`: ${disabledReason}`);
  // Default values become undefined, so that they are not serialized.
  return {
    name,
    description: sanitizeText(toOptionalString(description) ?? '').trim() || undefined,
    enabled: wasDisabled || disabledReason ? false : undefined,
    priority: priority || undefined,
    enforce: enforce || undefined,
    trigger: triggers.length > 1 ? triggers : triggers[0],
  };
}

function readMaxSkills(config: FieldReader): number | undefined {
  const key = config.get('maxSkillsPerPrompt') === undefined ? 'maxSkillsToShow' : 'maxSkillsPerPrompt';
  const value = config.get(key);
  if (value === undefined) return undefined;
  if (typeof value === 'number' && Number.isSafeInteger(value) && value > 0) return value;
  config.addNote(key, 'omitted: expected an integer of at least 1');
  return undefined;
}
