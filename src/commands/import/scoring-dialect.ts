import type { TriggerInput } from '../../rules/input.ts';
import { type FieldReader, readList, readNumber } from './field-reader.ts';
import type { SkillReader } from './plain-dialect.ts';
import { readExclusions, readGlobs, readKeywords, readPatterns, toDirectoryGlob } from './read-conditions.ts';
import { buildScoredTriggers, type ScoredCondition, type ScoredKeyword } from './scored-triggers.ts';

interface DirectoryMapping {
  glob: string;
  skill: string;
}

export const DEFAULT_WEIGHTS = {
  keyword: 2,
  contextPattern: 2,
  keywordPattern: 3,
  intentPattern: 4,
  contentPattern: 3,
  pathPattern: 4,
  directoryMatch: 5,
};

/** Reads the dialect of ChrisWiles's hook, in which a skill matches when its score reaches `minConfidenceScore`. */
export function createScoringSkillReader(
  file: FieldReader,
  skillNames: string[],
  defaultMinScore: number,
): SkillReader {
  const config = file.getChild('config');
  if (config.get('minConfidenceScore') === undefined) {
    config.addNote('minConfidenceScore', `not set; using ${defaultMinScore}. If your hook uses another value, set it`);
  }
  const minScore = readNumber(config, 'minConfidenceScore', defaultMinScore);
  const scoring = file.getChild('scoring');
  const weights = { ...DEFAULT_WEIGHTS };
  for (const key of Object.keys(weights) as (keyof typeof weights)[]) {
    weights[key] = readNumber(scoring, key, weights[key]);
  }
  const mappings = readDirectoryMappings(file.getChild('directoryMappings'), skillNames);

  return (skill, name) => {
    const reader = skill.getChild('triggers');
    const readScoredKeywords = (key: string, points: number): ScoredKeyword[] =>
      readKeywords(reader, key).map((text) => ({ text, points }));
    const keywords = [
      ...readScoredKeywords('keywords', weights.keyword),
      ...readScoredKeywords('contextPatterns', weights.contextPattern),
    ];
    const conditions: ScoredCondition[] = [
      { condition: { patterns: readPatterns(reader, 'keywordPatterns') }, points: weights.keywordPattern },
      { condition: { patterns: readPatterns(reader, 'intentPatterns') }, points: weights.intentPattern },
      // `contentPatterns` match code in the prompt, which the default scope excludes.
      {
        condition: { patterns: readPatterns(reader, 'contentPatterns', 'all'), scope: 'all' },
        points: weights.contentPattern,
      },
      { condition: { files: readGlobs(reader) }, points: weights.pathPattern },
      { condition: { files: getMappedGlobs(name, mappings) }, points: weights.directoryMatch },
    ];
    const triggers = convertScoredConditions(skill, keywords, conditions, minScore);
    return {
      priority: readNumber(skill, 'priority', 5),
      triggers,
      none: readExclusions(skill, 'excludePatterns', 'regex'),
    };
  };
}

/** Returns the triggers that reach `minScore`, and adds a note to `skill` for each difference from the original. */
export function convertScoredConditions(
  skill: FieldReader,
  keywords: ScoredKeyword[],
  conditions: ScoredCondition[],
  minScore: number,
): TriggerInput[] {
  const nonEmptyConditions = conditions.filter(({ condition }) => (condition.patterns ?? condition.files)?.length);
  // The original hooks never match on a score of 0, even if the minimum is 0.
  const { triggers, omissions } = buildScoredTriggers(
    keywords,
    nonEmptyConditions,
    Math.max(minScore, Number.MIN_VALUE),
  );
  for (const omission of omissions) skill.addNote('triggers', `may match less often: ${omission}`);
  if (triggers.some(({ files }) => files)) {
    skill.addNote(
      'triggers',
      'paths and directories now match files in the prompt, and files that Claude reads or edits',
    );
  }
  return triggers;
}

function readDirectoryMappings(reader: FieldReader, skillNames: string[]): DirectoryMapping[] {
  return reader.getEntries().flatMap(([directory]) => {
    let glob = '';
    const { items } = readList(reader, directory, (skill) => {
      if (!skillNames.includes(skill)) throw new Error('not defined under `skills`');
      glob = toDirectoryGlob(directory);
      return skill;
    });
    return items.map((skill) => ({ glob, skill }));
  });
}

/** The first mapping that contains a file applies, so a subdirectory mapped earlier to another skill is excluded. */
function getMappedGlobs(skillName: string, mappings: DirectoryMapping[]): string[] {
  return mappings.flatMap(({ glob, skill }, index) => {
    if (skill !== skillName) return [];
    const directoryPrefix = glob.slice(0, -'**'.length);
    const overrides = mappings
      .slice(0, index)
      .filter((earlier) => earlier.skill !== skillName && earlier.glob.startsWith(directoryPrefix));
    return [glob, ...overrides.map((override) => `!${override.glob}`)];
  });
}
