import { checkKeywords } from '../../diagnostics/keywords.ts';
import { compileRules } from '../../rules/compile.ts';
import type { TriggerInput } from '../../rules/input.ts';
import { truncateText } from '../../util/strings.ts';
import { isRecord, removeDuplicates, toList, toRecord, toStringList } from '../../util/values.ts';
import { convertBashPattern } from './bash-patterns.ts';
import { createDraft, type Draft, type TargetSkill } from './draft.ts';

/** The weights and the default threshold of `promptSignals` in vercel/vercel-plugin. */
const SIGNAL_SCORES = { phrase: 6, allOf: 4, maxAnyOf: 2, defaultMinimum: 6 };

/** Converts the trigger fields that public skills carry. Returns undefined if the frontmatter has no usable one. */
export async function convertFrontmatter(
  skill: TargetSkill,
  matchesProjectFile: (glob: string) => Promise<boolean>,
): Promise<Draft | undefined> {
  const { triggers } = skill.source.frontmatter;
  const metadata = toRecord(skill.source.frontmatter.metadata);
  const { keywords, examples, ...otherFields } = isRecord(triggers) ? triggers : { keywords: triggers, examples: [] };
  const notes = Object.keys(otherFields).map((key) => `omitted triggers.${truncateText(key, 60)}: not supported`);
  const alternatives = [
    ...createKeywordTriggers([...readPhrases(keywords), ...readPhrases(metadata.triggers)]),
    ...convertPromptSignals(toRecord(metadata.promptSignals), notes),
  ];

  const globs = toStringList(metadata.pathPatterns);
  const files: string[] = [];
  for (const glob of globs) if (await matchesProjectFile(glob)) files.push(glob);
  if (files.length > 0) alternatives.push({ files });
  const unmatchedGlobs = globs.filter((glob) => !files.includes(glob));
  if (unmatchedGlobs.length > 0)
    notes.push(`omitted pathPatterns that match no file here: ${unmatchedGlobs.join(', ')}`);

  const commands: string[] = [];
  for (const pattern of toStringList(metadata.bashPatterns)) {
    const patternCommands = convertBashPattern(pattern);
    if (patternCommands) commands.push(...patternCommands);
    else notes.push(`omitted bashPatterns ${truncateText(pattern, 80)}: not a fixed list of commands`);
  }
  if (commands.length > 0) alternatives.push({ commands: removeDuplicates(commands) });

  if (alternatives.length === 0) return undefined;
  const fire = toStringList(examples);
  const fields = { trigger: alternatives, examples: fire.length > 0 ? { fire } : undefined };
  return { ...createDraft(skill, 'frontmatter', fields), notes };
}

/** Reads a list or a comma-separated string. A `/name` is a slash command, not a keyword. */
function readPhrases(value: unknown): string[] {
  const items = typeof value === 'string' ? value.split(/[,、，\n]/) : toStringList(value);
  const phrases = items.map((item) => item.trim()).filter((item) => item !== '' && !item.startsWith('/'));
  return phrases.filter(
    (phrase, index) => phrases.findIndex((other) => other.toLowerCase() === phrase.toLowerCase()) === index,
  );
}

/** Everyday words go under `asks`, so that a mere mention does not fire. */
function createKeywordTriggers(keywords: string[]): TriggerInput[] {
  const { asks, any } = Object.groupBy(keywords, (keyword) => (isEverydayWord(keyword) ? 'asks' : 'any'));
  return [...(any ? [{ any }] : []), ...(asks ? [{ asks }] : [])];
}

function isEverydayWord(keyword: string): boolean {
  const trigger = compileRules({ skills: { name: 'keyword', trigger: { any: keyword } } }).rules[0]?.triggers[0];
  return trigger !== undefined && checkKeywords(trigger, '').some(({ kind }) => kind === 'everyday-word');
}

/** Creates a trigger for each signal that reaches `minScore`, either alone or together with `anyOf` terms. */
function convertPromptSignals(signals: Record<string, unknown>, notes: string[]): TriggerInput[] {
  const minScore = Number(signals.minScore) || SIGNAL_SCORES.defaultMinimum;
  const phrases = readPhrases(toList(signals.phrases));
  const anyOf = readPhrases(toList(signals.anyOf));
  const noneOf = readPhrases(toList(signals.noneOf));
  const groups = toList(signals.allOf)
    .map((group) => readPhrases(toList(group)))
    .filter((group) => group.length > 0);
  const maxAnyOfScore = Math.min(anyOf.length, SIGNAL_SCORES.maxAnyOf);

  const triggers: TriggerInput[] = [];
  function addTriggers(key: string, score: number, candidates: TriggerInput[]): void {
    if (candidates.length === 0) return;
    if (score >= minScore) triggers.push(...candidates);
    else if (score + maxAnyOfScore < minScore) notes.push(`omitted promptSignals.${key}: one match is below minScore`);
    else {
      // `any` holds the `anyOf` terms, so each alternative keyword moves to `required` in a trigger of its own.
      const keywordLists = candidates.flatMap(({ required, any, asks }) =>
        required ? [toList(required)] : toList(any ?? asks).map((keyword) => [keyword]),
      );
      triggers.push(...keywordLists.map((required) => ({ required, any: anyOf })));
      if (minScore - score > 1)
        notes.push(`promptSignals.${key} requires one anyOf term, where the source requires two`);
    }
  }
  addTriggers('phrases', SIGNAL_SCORES.phrase, createKeywordTriggers(phrases));
  addTriggers(
    'allOf',
    SIGNAL_SCORES.allOf,
    groups.map((required) => ({ required })),
  );
  if (minScore <= 1) triggers.push(...createKeywordTriggers(anyOf));
  return noneOf.length > 0 ? triggers.map((trigger) => ({ ...trigger, none: noneOf })) : triggers;
}
