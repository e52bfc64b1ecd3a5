import { escapeControls } from '../util/strings.ts';

const NOTICE_PREFIX = 'context-skills: ';

/** Matches the start of each notice that names a skill, in this release and in 0.1.0. */
export const NOTICE_PATTERN: string = `${NOTICE_PREFIX}(?:denied the tool call|held a call|a rule matched|\\S+ \\()`;

/** The notices as the user sees them, one per line. */
export function formatNotices(notices: string[]): string {
  return notices.map((notice) => NOTICE_PREFIX + escapeControls(notice)).join('\n');
}
