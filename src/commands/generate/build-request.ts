import { truncateText } from '../../util/strings.ts';
import type { Draft, TargetSkill } from './draft.ts';
import type { ProjectOutline } from './project-outline.ts';
import { REPAIR_GUIDE, REQUEST_GUIDE } from './request-guide.ts';

/** What all requests of one run have in common. */
export interface RequestContext {
  languages: string[];
  outline: ProjectOutline;
  /** The names of all invocable skills. */
  skillNames: string[];
}

const MAX_DESCRIPTION_LENGTH = 1500;
const MAX_BODY_LENGTH = 1500;
/** Shortens the bodies when `--print-prompt` puts more than one batch in a request. */
const MAX_TOTAL_BODY_LENGTH = 60_000;
const MAX_OTHER_SKILLS = 300;

/** Builds the request for `skills`. With `failedDrafts`, it is a repair request. */
export function buildRequest(context: RequestContext, skills: TargetSkill[], failedDrafts: Draft[] = []): string {
  const bodyLength = Math.min(MAX_BODY_LENGTH, Math.ceil(MAX_TOTAL_BODY_LENGTH / skills.length));
  const skillRecords = skills.map(({ name, source: { description, whenToUse, body } }) => ({
    name,
    description: truncateText(`${description} ${whenToUse}`.trim(), MAX_DESCRIPTION_LENGTH),
    body: truncateText(body.trim(), bodyLength),
  }));
  const otherNames = context.skillNames.filter((name) => !skills.some((skill) => skill.name === name));
  const sections = [
    REQUEST_GUIDE,
    `The team types its prompts in: ${context.languages.join(', ')}. Write keywords and examples in each of these languages.`,
    formatSection('project', [context.outline]),
    formatSection('other_skills', [otherNames.slice(0, MAX_OTHER_SKILLS)]),
    formatSection('skills', skillRecords),
  ];
  if (failedDrafts.length > 0) {
    const failures = failedDrafts.map(({ rule, problems }) => ({ rule, problems }));
    sections.push(REPAIR_GUIDE, formatSection('failures', failures));
  }
  return `${sections.join('\n\n')}\n`;
}

/**
 * One JSON value per line. `<` is escaped so that the data cannot close the section, `@` because Claude Code would attach
 * the file that follows it, and the control characters that JSON leaves raw because the request may go to a terminal.
 */
function formatSection(tag: string, values: unknown[]): string {
  const lines = values.map((value) =>
    JSON.stringify(value).replace(
      /[<@\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g,
      (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
    ),
  );
  return [`<${tag}>`, ...lines, `</${tag}>`].join('\n');
}
