import type { ToolEvent } from '../conversation/event.ts';
import type { FileAccess } from '../shell/file-access.ts';
import { mayAccessFile, mayRunCommand } from '../shell/prefilter.ts';
import { createLazyGetter } from '../util/values.ts';

/** Queries on a tool call's shell script. The parser is loaded only for a query that the prefilter cannot answer. */
export interface ScriptReader {
  runsCommand(command: string): Promise<boolean>;
  /** The files that the script accesses. Empty if no path can contain one of `literals`. */
  getFiles(literals: string[]): Promise<FileAccess[]>;
}

export function createScriptReader({ script, cwd }: ToolEvent, projectRoot: string): ScriptReader | undefined {
  if (!script) return undefined;
  const getAnalysis = createLazyGetter(async () => {
    const { analyzeScript } = await import('../shell/analyze-script.ts');
    return analyzeScript(script);
  });
  // A relative path may get its literal from the working directory.
  const workingDirectory = cwd.startsWith(projectRoot) ? cwd.slice(projectRoot.length) : cwd;
  const mayMatch = (literal: string): boolean =>
    mayAccessFile(script.text, workingDirectory.includes(literal) ? '' : literal);
  return {
    runsCommand: async (command) => mayRunCommand(script.text, command) && (await getAnalysis()).runsCommand(command),
    getFiles: async (literals) => (literals.some(mayMatch) ? (await getAnalysis()).files : []),
  };
}
