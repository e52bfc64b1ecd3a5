import { writeFileSync } from 'node:fs';
import { formatNotices } from '../../messages/user-text.ts';

/** The build gives the command hook this `console`. Node's own starts a stream, which takes longer than our whole decision. */
export const console = {
  log: (text: string): void => writeFileSync(1, `${text}\n`),
  // yaml calls this.
  warn: (text: string): void => writeFileSync(2, `${text}\n`),
  error: (text: string): void => writeFileSync(2, `${formatNotices([text.replace('Error in hook: ', '')])}\n`),
};
