import { isRecord } from '../../util/values.ts';
import { type FieldReader, readList, readNumber } from './field-reader.ts';
import { readPlainSkill, type SkillReader } from './plain-dialect.ts';
import { readKeywords, readPatterns, toDirectoryGlob } from './read-conditions.ts';
import { convertScoredConditions } from './scoring-dialect.ts';

/** In gr8monk3ys's hook, a skill whose `priority` is at least `minPriority` starts with `points`. */
const PRIORITY_BONUS = { minPriority: 90, points: 2 };

/** Reads anyproto's fork of the plain dialect, which scores `promptTriggers` by `config.scoring`. */
export function createWeightedPromptReader(file: FieldReader): SkillReader {
  const scoring = file.getChild('config').getChild('scoring');
  const keywordPoints = readNumber(scoring, 'keywordWeight', 2);
  const intentPoints = readNumber(scoring, 'intentWeight', 3);
  const minScore = readNumber(scoring, 'confidenceThreshold', 3);
  return (skill, name) =>
    readPlainSkill(skill, name, (keywords, patterns) =>
      convertScoredConditions(
        skill,
        keywords.map((text) => ({ text, points: keywordPoints })),
        [{ condition: { patterns }, points: intentPoints }],
        minScore,
      ),
    );
}

/** Reads the dialect of gr8monk3ys's hook, which has `weights` and `confidenceThreshold` at the top level. */
export function createWeightedFlatReader(file: FieldReader): SkillReader {
  const weights = file.getChild('weights');
  const keywordPoints = readNumber(weights, 'keyword', 2);
  const patternPoints = readNumber(weights, 'pattern', 3);
  const intentPoints = readNumber(weights, 'intent', 4);
  // A path in one of the `directories` scores both weights.
  const pathPoints = readNumber(weights, 'filePath', 4) + readNumber(weights, 'directory', 5);
  const minScore = isRecord(file.get('confidenceThreshold'))
    ? readNumber(file.getChild('confidenceThreshold'), 'suggest', 5)
    : readNumber(file, 'confidenceThreshold', 5);

  return (skill) => {
    const priority = readNumber(skill, 'priority', 0);
    const files = readList(skill, 'directories', (directory) => toDirectoryGlob(directory, '**/')).items;
    if (files.length > 0) skill.addNote('directories', 'now match whole directory names instead of substrings');
    const triggers = convertScoredConditions(
      skill,
      readKeywords(skill, 'keywords').map((text) => ({ text, points: keywordPoints })),
      [
        // `patterns` match code and paths in the prompt, which the default scope excludes.
        { condition: { patterns: readPatterns(skill, 'patterns', 'all'), scope: 'all' }, points: patternPoints },
        { condition: { patterns: readPatterns(skill, 'intents') }, points: intentPoints },
        { condition: { files }, points: pathPoints },
      ],
      priority >= PRIORITY_BONUS.minPriority ? minScore - PRIORITY_BONUS.points : minScore,
    );
    return { priority, triggers, none: [] };
  };
}
