import { isRecord, toOptionalString, toRecord } from '../../util/values.ts';
import type { FieldReader } from './field-reader.ts';
import { readFlatSkill, readPlainSkill, readUnscoredSkill, type SkillReader } from './plain-dialect.ts';
import { createScoringSkillReader, DEFAULT_WEIGHTS } from './scoring-dialect.ts';
import { createWeightedFlatReader, createWeightedPromptReader } from './scoring-forks.ts';

export interface Dialect {
  /** In `plain`, one keyword or pattern is a match. In `scoring`, their points must reach a minimum. */
  name: 'plain' | 'scoring';
  readSkill: SkillReader;
  /** The limit that the original hook applies if the file sets none. */
  maxSkills?: number;
}

type SkillEntry = [name: string, value: unknown];

const PLAIN_KEYS = ['promptTriggers', 'fileTriggers'];
const FLAT_KEYS = ['keywords', 'patterns', 'intents', 'directories'];
/** The constants of zbruhnke's hook, whose file holds only the rules. */
const TOP_LEVEL_SCORING = { minScore: 5, maxSkills: 2 };

function hasAnyKey(value: unknown, keys: string[]): boolean {
  return keys.some((key) => Object.hasOwn(toRecord(value), key));
}

/** The rules are a map under `skills`, a list under `skills`, or the top-level entries of the file. */
export function readSkillEntries(data: Record<string, unknown>, file: FieldReader): SkillEntry[] {
  if (isRecord(data.skills)) return file.getChild('skills').getEntries();
  if (Array.isArray(data.skills)) {
    return (file.get('skills') as unknown[]).map((item) => {
      const { name, ...rule } = toRecord(item);
      return [toOptionalString(name) ?? '', rule];
    });
  }
  const names = Object.keys(data).filter(
    (key) => !key.startsWith('_') && hasAnyKey(data[key], [...PLAIN_KEYS, ...FLAT_KEYS, 'triggers']),
  );
  if (names.length === 0) throw new Error('expected rules under `skills` or at the top level');
  return names.map((name) => [name, file.get(name)]);
}

/** Identifies the hook that reads `data` by the keys of the file. Throws if they belong to no known hook. */
export function selectDialect(data: Record<string, unknown>, file: FieldReader, skills: SkillEntry[]): Dialect {
  const usesKey = (...keys: string[]): boolean => skills.some(([, value]) => hasAnyKey(value, keys));
  const skillNames = skills.map(([name]) => name);

  if (usesKey(...PLAIN_KEYS) && !usesKey('triggers')) {
    if (!isRecord(toRecord(data.config).scoring)) return { name: 'plain', readSkill: readPlainSkill };
    return { name: 'scoring', readSkill: createWeightedPromptReader(file) };
  }
  if (hasScoringConfig(data)) return { name: 'scoring', readSkill: createScoringSkillReader(file, skillNames, 3) };
  if (usesKey('triggers')) {
    if (data.skills) {
      if (file.get('scoring')) file.addNote('scoring', 'omitted: it has no minimum, so one keyword or pattern matches');
      return { name: 'plain', readSkill: readUnscoredSkill };
    }
    const { minScore, maxSkills } = TOP_LEVEL_SCORING;
    file.addNote('config.maxSkillsToShow', `not set; using ${maxSkills}, as the original hook does`);
    return { name: 'scoring', readSkill: createScoringSkillReader(file, skillNames, minScore), maxSkills };
  }
  if (usesKey(...FLAT_KEYS)) {
    if (!hasAnyKey(data, ['weights', 'confidenceThreshold'])) return { name: 'plain', readSkill: readFlatSkill };
    return { name: 'scoring', readSkill: createWeightedFlatReader(file) };
  }
  if (skills.length === 0 && isRecord(data.skills)) return { name: 'plain', readSkill: readPlainSkill };
  throw new Error('expected a skill with `promptTriggers`, `fileTriggers`, `triggers` or `keywords`');
}

/** A `scoring` object with only other keys belongs to a hook that uses scores for ordering, and has no minimum. */
function hasScoringConfig({ scoring, config }: Record<string, unknown>): boolean {
  if (hasAnyKey(config, ['minConfidenceScore'])) return true;
  return isRecord(scoring) && (Object.keys(scoring).length === 0 || hasAnyKey(scoring, Object.keys(DEFAULT_WEIGHTS)));
}
