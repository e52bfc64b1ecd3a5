import type { Prompt } from '../prompt/prompt.ts';
import type { Searcher } from '../regex/searcher.ts';
import type { Glob, PathProbe } from '../regex/types.ts';
import type { ContextFile } from './files.ts';

/**
 * The results of the text conditions on a turn's prompt, for the triggers that also apply to its tool calls. It lists
 * only results that differ from those on an empty prompt, so most prompts leave nothing to store.
 */
export interface TurnConditions {
  enabledTriggerIds: string[];
  disabledTriggerIds: string[];
}

/** What rules are matched against: a prompt, or a tool call within the turn of a prompt. */
export interface MatchContext {
  prompt: Prompt | undefined;
  toolName: string | undefined;
  turn: TurnConditions;
  searcher: Searcher;
  /** The context files, written ones first. Files that cannot match `globs` may be omitted. */
  getFiles(globs: Glob[]): Promise<ContextFile[]>;
  /** The text being written to `file`, or its text on disk. Undefined if there is none that may be searched. */
  getContent(file: ContextFile, source: 'written' | 'stored'): Promise<string | undefined>;
  /** Whether the tool call runs `command`, an item of a trigger's `commands`. */
  runsCommand(command: string): Promise<boolean>;
  pathExists(probe: PathProbe): Promise<boolean>;
}
