import { appendFileSync, writeSync } from 'node:fs';
import { escapeControls, getErrorMessage } from '../../util/strings.ts';
import { setDebugSink } from '../debug-log.ts';

/** Appends the debug log to `path`, the value of `CONTEXT_SKILLS_DEBUG`. Does nothing if it is unset. */
export function enableDebugFile(path: string | undefined): void {
  if (!path) return;
  setDebugSink((line) => {
    try {
      appendFileSync(path, line, { mode: 0o600 });
    } catch (error) {
      setDebugSink(undefined);
      writeSync(2, `context-skills: cannot write CONTEXT_SKILLS_DEBUG: ${escapeControls(getErrorMessage(error))}\n`);
    }
  });
}
