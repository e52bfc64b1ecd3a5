import { escapeControls, truncateText } from '../util/strings.ts';

// Every text that the hook sends to the model, and the functions that recognize it in a transcript or a pasted prompt.
// The wording is factual, because a model can mistake imperative text from a hook for a prompt injection.

/** The phrases that differ between hosts. */
export interface HostWording {
  /** The maximum length of one hook output, in characters. */
  maxLength: number;
  /** An imperative clause that loads the skill. It must contain `skill="NAME"`. */
  formatLoadInstruction(name: string, quotedPath: string | undefined): string;
  /** A sentence for a skill that the host may not have registered yet. */
  formatFallback?(quotedPath: string): string;
}

export interface SkillHint {
  name: string;
  /** Describes why the rule matched. Undefined for an `auto` suggestion. */
  evidenceSummary: string | undefined;
  /** The rule's replacement for the default text. */
  message?: string;
  /** The absolute path of SKILL.md. */
  path?: string;
  /** The host may not have registered the skill yet. */
  isConditional?: boolean;
  /** The skill's instructions, which replace the load instruction if they fit. */
  preload?: { body: string; directory: string };
  /** An earlier tool result of the same batch has the instructions. */
  isInEarlierResult?: boolean;
}

export type HintKind = 'prompt' | 'tool' | 'denial';

const RULE_PREAMBLE = 'The user has set up rules for when to use their skills';
const SUGGESTION_PREAMBLE = 'The user has turned on suggestions for their skills';
const NEXT_RULE_PREAMBLE = 'It matches another';
const PRELOAD_TAG = 'preloaded_skill';
const DENIAL_MARKER = 'This call was not run. Repeat it afterwards';

/** Matches the start of each sentence that `formatModelText` writes, in this release and in 0.1.0. */
export const MODEL_TEXT_PATTERN: string =
  `The user has (?:set up rules|turned on suggestions) for|${NEXT_RULE_PREAMBLE} \\(|` +
  'Before (?:starting|going on), (?:invoke the Skill|.{1,60}skill=")';

/** Returns the text for the model, and an outcome for each of the first `hints` that fit into it. */
export function formatModelText(
  hints: SkillHint[],
  kind: HintKind,
  wording: HostWording,
): { text: string; outcomes: ('named' | 'preloaded')[] } {
  const paragraphs: string[] = [];
  let length = 0;
  for (const hint of hints) {
    const paragraph = truncateText(formatHint(hint, kind, wording, paragraphs.length === 0), wording.maxLength);
    if (length + paragraph.length >= wording.maxLength && paragraphs.length > 0) break;
    length += paragraph.length + 1;
    paragraphs.push(paragraph);
  }
  // Each hint has its space first, so that one skill's instructions never displace the hint for another.
  const outcomes = paragraphs.map((paragraph, index) => {
    const preloadText = formatPreload(hints[index] as SkillHint, kind, index === 0);
    if (!preloadText || length + preloadText.length - paragraph.length > wording.maxLength) return 'named';
    length += preloadText.length - paragraph.length;
    paragraphs[index] = preloadText;
    return 'preloaded';
  });
  if (kind === 'denial') paragraphs.push(`${DENIAL_MARKER}; it will not be denied again for this.`);
  return { text: paragraphs.join('\n'), outcomes };
}

function formatHint(hint: SkillHint, kind: HintKind, wording: HostWording, isFirst: boolean): string {
  const { name, evidenceSummary, message, path, isConditional } = hint;
  const quotedPath = path && quotePath(path);
  const instruction = wording.formatLoadInstruction(name, quotedPath);
  const fallback =
    isConditional && quotedPath && wording.formatFallback ? ` ${wording.formatFallback(quotedPath)}` : '';
  if (evidenceSummary === undefined) {
    return `${SUGGESTION_PREAMBLE}, and one may suit this request, going by its description. If it does, ${instruction}; otherwise carry on without it.${fallback}`;
  }
  if (message) {
    const text = expandMessage(message, name);
    // The model cannot act on a denial that does not name the skill.
    return kind === 'denial' && !text.includes(name) ? `${text}\nFirst, ${instruction}.${fallback}` : text + fallback;
  }
  const timing = kind === 'prompt' ? 'Before starting' : 'Before going on';
  return `${formatMatch(hint, kind, isFirst)} ${timing}, ${instruction}, unless it clearly does not apply.${fallback}`;
}

function formatPreload(hint: SkillHint, kind: HintKind, isFirst: boolean): string | undefined {
  const { name, message, preload, isInEarlierResult } = hint;
  if (!preload) return undefined;
  const introduction = message ? expandMessage(message, name) : formatMatch(hint, kind, isFirst);
  if (isInEarlierResult) return `${introduction} The instructions of skill="${name}" are in an earlier tool result.`;
  return [
    `${introduction} The skill's instructions follow, so it is already loaded. Follow them, unless they clearly do not apply.`,
    `<${PRELOAD_TAG} skill="${name}" directory=${quotePath(preload.directory)}>`,
    preload.body.replaceAll(`</${PRELOAD_TAG}`, `<\\/${PRELOAD_TAG}`),
    `</${PRELOAD_TAG}>`,
  ].join('\n');
}

function formatMatch({ evidenceSummary }: SkillHint, kind: HintKind, isFirst: boolean): string {
  const subject = kind === 'prompt' ? 'this request' : 'this tool call';
  return `${isFirst ? `${RULE_PREAMBLE}, and ${subject} matches one` : NEXT_RULE_PREAMBLE} (${evidenceSummary}).`;
}

function quotePath(path: string): string {
  return escapeControls(JSON.stringify(path));
}

/** Substitutes `name` for each `{name}` in a rule's `message`. */
export function expandMessage(message: string, name: string): string {
  return message.trim().split('{name}').join(name);
}

export function isDenialText(text: string): boolean {
  return text.includes(DENIAL_MARKER);
}

/** The skills that `text` names in the default wording. */
export function extractSkillNames(text: string): string[] {
  return Array.from(
    text.matchAll(/skill="([^"]+)"(?:, unless it clearly|; otherwise carry on)/g),
    ([, name = '']) => name,
  );
}

/** The skills whose instructions `text` contains. */
export function extractPreloadedSkillNames(text: string): string[] {
  return Array.from(text.matchAll(new RegExp(`^<${PRELOAD_TAG} skill="([^"]+)"`, 'gm')), ([, name = '']) => name);
}
