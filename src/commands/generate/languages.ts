import { removeDuplicates } from '../../util/values.ts';
import type { TargetSkill } from './draft.ts';

/** In order of precedence, because Japanese and Korean text also has Han characters. */
const SCRIPT_PATTERNS: [language: string, pattern: RegExp][] = [
  ['Japanese', /[\p{sc=Hiragana}\p{sc=Katakana}]{2}/u],
  ['Korean', /\p{sc=Hangul}{2}/u],
  ['Chinese', /\p{sc=Han}{2}/u],
];
/** A body needs this many matches to count, so that a quoted sample does not add a language. */
const MIN_BODY_MATCHES = 20;

/** The names of the `--language` values or, without any, English and the languages that `skills` are written in. */
export function resolveLanguages(requestedLanguages: string[], skills: TargetSkill[]): string[] {
  if (requestedLanguages.length === 0) return removeDuplicates(['English', ...skills.flatMap(detectLanguage)]);
  const values = requestedLanguages.flatMap((list) => list.split(',')).map((value) => value.trim());
  return removeDuplicates(values.filter(Boolean).map(getLanguageName));
}

/** Expands a code such as `ja` or `pt-BR`. Any other `value` is already a name. */
function getLanguageName(value: string): string {
  if (!/^[a-z]{2}(-[a-z]{2})?$/i.test(value)) return value;
  return new Intl.DisplayNames('en', { type: 'language' }).of(value) ?? value;
}

function detectLanguage({ source: { description, whenToUse, body } }: TargetSkill): string[] {
  const match = SCRIPT_PATTERNS.find(
    ([, pattern]) =>
      pattern.test(description + whenToUse) || body.split(pattern, MIN_BODY_MATCHES + 1).length > MIN_BODY_MATCHES,
  );
  return match ? [match[0]] : [];
}
