export interface SkillText {
  name: string;
  description: string;
  whenToUse: string;
  body: string;
}

/** The separately weighted fields of a skill. */
export type Fields<T> = [name: T, description: T, body: T];

const MAX_NAME_LENGTH = 200;
const MAX_DESCRIPTION_LENGTH = 2000;
const MAX_BODY_LENGTH = 6000;

const SENTENCE_END = /[.!?]\s+(?=[A-Z])|。|\n\n/;
/** Excludes the text from the match to the end of the sentence: "Formats SQL, but do not use for migrations". */
const EXCLUSION =
  /\b(?:do not|don't|never) (?:use|trigger|invoke|activate|load|fire)|\bnot (?:for|when|to be used|intended)\b|(?:^|[.;] )(?:does not|not|skip|refuse)\b|不[适適]用|不要/i;
/** Excludes the whole sentence: "For migrations, see db-migrate". */
const REFERRAL = /^for .*(?:\bsee\b|\buse\b|→)|→ ?(?:see )?`?[a-z]+-[a-z]|\binstead\b(?! of)|使わない|対象外/i;
const EXCLUDING_HEADING = /^#.*(?:\bnot\b|don't|related|see also|out of scope|不[适適]用|不要|使わない|対象外)/i;

/** Omits the text that says when not to use the skill, so that its terms are no evidence for the skill. */
export function extractFields(skill: SkillText): Fields<string> {
  // In `plugin:skill` the plugin's name describes the topic and not the skill, so it belongs to the description.
  const name = skill.name.slice(-MAX_NAME_LENGTH);
  const prefixLength = name.lastIndexOf(':') + 1;
  let description = name.slice(0, prefixLength);
  for (const text of [skill.description, skill.whenToUse]) {
    for (const sentence of text.slice(0, MAX_DESCRIPTION_LENGTH).split(SENTENCE_END)) {
      description += ` ${sentence.slice(0, findExclusionStart(sentence))}`;
    }
  }
  const sections = skill.body.slice(0, MAX_BODY_LENGTH).split(/\n(?=#+ )/);
  const body = sections.filter((section) => !EXCLUDING_HEADING.test(section)).join(' ');
  return [name.slice(prefixLength), description, body];
}

/** Returns the offset at which the excluded text starts, or the length of `sentence` if it has none. */
function findExclusionStart(sentence: string): number {
  const exclusion = EXCLUSION.exec(sentence);
  if (exclusion) return exclusion.index;
  return REFERRAL.test(sentence) ? 0 : sentence.length;
}
