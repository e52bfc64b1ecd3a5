import { normalizeText, toSourceSpan } from '../text/normalize.ts';
import { getScript } from '../text/script.ts';
import type { Span } from '../text/span.ts';
import { removeDuplicates } from '../util/values.ts';
import type { Prompt } from './prompt.ts';
import { getRegionKind } from './region-map.ts';
import { classifySkillSentence, SKILL_WORD_CUES, type SkillMentionKind } from './skill-cues.ts';

export interface SkillMention extends Span {
  kind: SkillMentionKind;
}

const PRECEDING_SENTENCES = /^.*(?:[\n!?。]|\. )/s;
const REST_OF_SENTENCE = /^(?:[^\n!?。.]|\.\S)*\??/;
/** The number of characters that are examined on each side of the name. */
const CONTEXT_LENGTH = 200;
const MAX_OCCURRENCES_PER_VARIANT = 20;

/** How the prompt refers to the skill `skillName` itself. The span is in the prompt as sent. */
export function findSkillMention(prompt: Prompt, skillName: string): SkillMention | undefined {
  const fullName = /^[!-~]+$/.test(skillName) ? skillName.toLowerCase() : normalizeText(skillName).folded;
  const name = fullName.slice(fullName.lastIndexOf(':') + 1);
  // Users abbreviate a name to its last word: "the review skill" for code-review. Every variant contains that word.
  const lastWord = name.slice(name.lastIndexOf('-') + 1) || name;
  if (lastWord.trim() === '' || prompt.findOffsets(lastWord).length === 0) return undefined;

  let mention: SkillMention | undefined;
  const fullVariants = [fullName, name, name.replaceAll('-', ' ')];
  for (const { start, end, variant } of findOccurrences(prompt, removeDuplicates([...fullVariants, lastWord]))) {
    const kind = classifyOccurrence(prompt, start, end, variant);
    // An abbreviation is too ambiguous to request or decline a skill.
    if (kind === 'discussed' || (kind && fullVariants.includes(variant))) {
      if (kind !== 'discussed' || !mention) mention = { kind, ...toSourceSpan(prompt.normalized, start, end) };
    } else if (mention?.kind === 'discussed' && (kind || prompt.getIntent(start, end) === 'requested')) {
      // "Why did the deploy skill fire? Deploy anyway."
      mention = undefined;
    }
  }
  return mention;
}

function classifyOccurrence(prompt: Prompt, start: number, end: number, variant: string): SkillMentionKind | undefined {
  const text = prompt.normalized.lowercase;
  const before = text.slice(Math.max(0, start - CONTEXT_LENGTH), start).replace(PRECEDING_SENTENCES, '');
  const after = REST_OF_SENTENCE.exec(text.slice(end, end + CONTEXT_LENGTH))?.[0] ?? '';
  const hasSigil = /(?:^|[^\w./~<-])[/$]$/.test(before) && !/^(?:\/|\.\w)/.test(after);
  const isInPath = !hasSigil && (/[/\\.@]$/.test(before) || /^(?:[/\\]|\.\w)/.test(after));
  if (isInPath) return undefined;
  const hasSkillWord = SKILL_WORD_CUES.after.test(after) || SKILL_WORD_CUES.before.test(before);
  if (!hasSigil && !hasSkillWord && !/[-:]/.test(variant)) return undefined;
  const wordMarker = hasSkillWord ? 'skill-word' : 'compound';
  return classifySkillSentence(before, after, hasSigil ? 'sigil' : wordMarker, () => prompt.getIntent(start, end));
}

/** The whole-word occurrences of `variants` in the user's own prose, in text order. An earlier variant has precedence. */
function findOccurrences(prompt: Prompt, variants: string[]): (Span & { variant: string })[] {
  const text = prompt.normalized.lowercase;
  const occurrences: (Span & { variant: string })[] = [];
  for (const variant of variants) {
    for (const start of prompt.findOffsets(variant).slice(0, MAX_OCCURRENCES_PER_VARIANT)) {
      const end = start + variant.length;
      const endsInsideWord = getScript(text, end) === 'alphabet' && getScript(text, end - 1) === 'alphabet';
      if (
        endsInsideWord ||
        /^[-_]\w/.test(text.slice(end, end + 2)) ||
        /^\w[-_]$/.test(text.slice(Math.max(0, start - 2), start))
      )
        continue;
      if (occurrences.some((other) => other.start <= start && end <= other.end)) continue;
      const region = getRegionKind(prompt.getRegionMap(), start);
      if (!region || region === 'path' || region === 'identifier' || region === 'text')
        occurrences.push({ start, end, variant });
    }
  }
  return occurrences.sort((a, b) => a.start - b.start);
}
