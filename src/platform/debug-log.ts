import { getErrorMessage } from '../util/strings.ts';

// `CONTEXT_SKILLS_DEBUG=FILE` logs one JSON object per line. An entry must hold no text of a prompt, command or file.

type DebugSink = (line: string) => void;

let debugSink: DebugSink | undefined;

/** Enables the log. The entry point supplies `sink`, because the engine cannot write files. */
export function setDebugSink(sink: DebugSink | undefined): void {
  debugSink = sink;
}

/** `getFields` is called only if the log is enabled. */
export function logDebug(kind: 'event' | 'decision' | 'error', getFields: () => object): void {
  debugSink?.(`${JSON.stringify({ time: new Date().toISOString(), kind, ...getFields() })}\n`);
}

/** Logs an error that `operation` recovers from. */
export function logError(operation: string, error: unknown): void {
  logDebug('error', () => ({ operation, error: describeError(error) }));
}

/** Returns a rejection handler that logs the error and resolves to `fallback`. */
export function recoverWith<T>(fallback: T, operation: string): (error: unknown) => T {
  return (error) => {
    logError(operation, error);
    return fallback;
  };
}

/** The message of a parse error quotes its input, and that of a system error a path that may come from the prompt. */
function describeError(error: unknown): string {
  if (error instanceof SyntaxError) return error.name;
  const message = getErrorMessage(error);
  return /\bE[A-Z]{3,}\b/.exec(message)?.[0] ?? message;
}
