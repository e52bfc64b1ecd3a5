import type { TriggerInput } from '../../rules/input.ts';
import { parsePhrase } from '../../text/keyword.ts';
import { toList } from '../../util/values.ts';

export interface ScoredCondition {
  condition: TriggerInput;
  points: number;
}

export interface ScoredKeyword {
  text: string;
  points: number;
}

const MAX_COMBINATIONS = 40;
const MAX_KEYWORDS_PER_COMBINATION = 5;
const EMPTY_CONDITION: ScoredCondition = { condition: {}, points: 0 };

/** Returns triggers that each score at least `minScore`. `omissions` describes the combinations that are missing. */
export function buildScoredTriggers(
  listedKeywords: ScoredKeyword[],
  conditions: ScoredCondition[],
  minScore: number,
): { triggers: TriggerInput[]; omissions: string[] } {
  const keywords = addSubstringPoints(listedKeywords, minScore);
  const sufficientConditions = conditions.filter(({ points }) => points >= minScore).map(({ condition }) => condition);
  const isPartial = ({ points }: { points: number }): boolean => points > 0 && points < minScore;
  const partialKeywords = removeInflections(keywords.filter(isPartial)).sort((a, b) => b.points - a.points);
  const partialConditions = conditions.filter(isPartial);

  // A trigger has at most one `patterns` list and one `files` list.
  const getAlternatives = (key: 'patterns' | 'files'): ScoredCondition[] => [
    EMPTY_CONDITION,
    ...partialConditions.filter(({ condition }) => condition[key]),
  ];
  const combinations: TriggerInput[] = [];
  for (const pattern of getAlternatives('patterns')) {
    for (const file of getAlternatives('files')) {
      const remainingScore = minScore - pattern.points - file.points;
      const keywordTriggers = generateKeywordTriggers(partialKeywords, remainingScore, []).take(MAX_COMBINATIONS + 1);
      for (const keywordTrigger of keywordTriggers) {
        combinations.push({ ...keywordTrigger, ...pattern.condition, ...file.condition });
      }
    }
  }
  // The combinations that need the fewest keywords match most often, so they are the ones to keep.
  const keptCombinations = new Set(
    combinations.toSorted((a, b) => toList(a.required).length - toList(b.required).length).slice(0, MAX_COMBINATIONS),
  );

  const omissions: string[] = [];
  if (combinations.length > MAX_COMBINATIONS) {
    omissions.push(`only ${MAX_COMBINATIONS} of the combinations that reach the minimum score are kept`);
  }
  if ((partialKeywords.at(-1)?.points ?? minScore) * MAX_KEYWORDS_PER_COMBINATION < minScore) {
    omissions.push(`combinations of more than ${MAX_KEYWORDS_PER_COMBINATION} keywords are omitted`);
  }
  for (const [key, noun] of [
    ['patterns', 'patterns'],
    ['files', 'paths'],
  ] as const) {
    const itemCount = partialConditions.flatMap(({ condition }) => toList(condition[key])).length;
    if (itemCount > 1) omissions.push(`two ${noun} no longer add up to the minimum score`);
  }
  const triggers = [
    { any: getSufficientKeywords(keywords, minScore) },
    ...sufficientConditions,
    ...combinations.filter((combination) => keptCombinations.has(combination)),
  ];
  return { triggers, omissions };
}

/** The original hooks match substrings, so `swiftui` also scores for `swift`. That can make it sufficient alone. */
function addSubstringPoints(keywords: ScoredKeyword[], minScore: number): ScoredKeyword[] {
  const distinctKeywords = removeInflections(keywords);
  const lowerCaseKeywords = distinctKeywords.map(({ text, points }) => ({ text: text.toLowerCase(), points }));
  return keywords.map((keyword) => {
    if (!distinctKeywords.includes(keyword)) return keyword;
    const text = keyword.text.toLowerCase();
    const points = lowerCaseKeywords.reduce((sum, other) => sum + (text.includes(other.text) ? other.points : 0), 0);
    return points >= minScore ? { ...keyword, points } : keyword;
  });
}

function getSufficientKeywords(keywords: ScoredKeyword[], minScore: number): string[] {
  return keywords.filter(({ points }) => points >= minScore).map(({ text }) => text);
}

/**
 * Yields triggers of the form "all of `required`, and any one keyword that scores `remainingScore`".
 * `keywords` must be in descending order of points.
 */
function* generateKeywordTriggers(
  keywords: ScoredKeyword[],
  remainingScore: number,
  required: string[],
): Generator<TriggerInput> {
  if (remainingScore <= 0) {
    yield {};
    return;
  }
  const any = getSufficientKeywords(keywords, remainingScore);
  if (any.length > 0) {
    if (required.length === 0) yield { any };
    else yield { required: required.length > 1 ? required : required[0], any };
  }
  for (const [index, { text, points }] of keywords.entries()) {
    const topKeywords = keywords.slice(index, index + MAX_KEYWORDS_PER_COMBINATION - required.length);
    const maxScore = topKeywords.reduce((sum, keyword) => sum + keyword.points, 0);
    if (maxScore < remainingScore) return;
    if (points >= remainingScore) continue;
    yield* generateKeywordTriggers(keywords.slice(index + 1), remainingScore - points, [...required, text]);
  }
}

/** The keywords `test` and `tests` match the same word, which must not score twice. Keeps the first of them. */
function removeInflections(keywords: ScoredKeyword[]): ScoredKeyword[] {
  const seenForms = new Set<string>();
  const distinctKeywords: ScoredKeyword[] = [];
  for (const keyword of keywords) {
    const { wordForms } = parsePhrase(keyword.text);
    const leadingWords = wordForms.slice(0, -1).map(([form]) => form);
    const forms = (wordForms.at(-1) ?? []).map((form) => `${leadingWords} ${form}`);
    if (forms.some((form) => seenForms.has(form))) continue;
    for (const form of forms) seenForms.add(form);
    distinctKeywords.push(keyword);
  }
  return distinctKeywords;
}
