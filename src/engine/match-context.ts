import type { TriggerEvent } from '../conversation/event.ts';
import type { ConversationState } from '../conversation/state.ts';
import { checkPathExists } from '../matching/exists.ts';
import { type ContextFile, findMatchingFile } from '../matching/files.ts';
import type { MatchContext, TurnConditions } from '../matching/match-context.ts';
import type { Prompt } from '../prompt/prompt.ts';
import { createSearcher } from '../regex/searcher.ts';
import type { Glob, PathProbe } from '../regex/types.ts';
import type { Rule } from '../rules/rule.ts';
import type { FileAccess } from '../shell/file-access.ts';
import { createLazyGetter, memoize } from '../util/values.ts';
import { resolvePromptFiles, resolveToolFiles } from './context-files.ts';
import type { ScriptReader } from './script-reader.ts';
import type { Workspace } from './workspace.ts';

/** Files, content and commands are computed lazily, when a trigger needs them. */
export function createMatchContext(
  workspace: Workspace,
  event: TriggerEvent,
  state: ConversationState,
  prompt: Prompt | undefined,
  script: ScriptReader | undefined,
): MatchContext {
  const searcher = createSearcher();
  const getContentReader = createLazyGetter(async () =>
    (await import('./file-content.ts')).createContentReader(workspace),
  );
  const resolveFiles = memoize(async (scriptFiles: FileAccess[] | undefined): Promise<ContextFile[]> => {
    if (event.type === 'prompt') return prompt ? resolvePromptFiles(workspace, event, prompt, state) : [];
    const accesses = event.files.concat(scriptFiles ?? []);
    return accesses.length > 0 ? resolveToolFiles(workspace, event, accesses) : [];
  });
  return {
    prompt,
    toolName: event.type === 'tool' ? event.toolName : undefined,
    turn: getTurnConditions(state, event),
    searcher,
    async getFiles(globs) {
      const scriptFiles = script && (await script.getFiles(listLiterals(globs)));
      return resolveFiles(scriptFiles?.length ? scriptFiles : undefined);
    },
    getContent: async (file, source) => (await getContentReader())(file, source),
    runsCommand: async (command) => (await script?.runsCommand(command)) ?? false,
    pathExists: memoize((probe: PathProbe) => checkPathExists(workspace, searcher, probe)),
  };
}

/** A file of the tool call that some rule's glob matches, which is a context file of the next prompt. */
export async function findAccessedFile(context: MatchContext, rules: Rule[]): Promise<string | undefined> {
  const globs = rules.flatMap(({ triggers }) =>
    triggers.flatMap(({ files = [] }) => files.filter((glob) => !glob.isNegated)),
  );
  if (globs.length === 0) return undefined;
  const projectFiles = (await context.getFiles(globs)).filter(({ isOutside }) => !isOutside);
  return (await findMatchingFile(context.searcher, globs, projectFiles))?.file.path;
}

function listLiterals(globs: Glob[]): string[] {
  return globs.filter((glob) => !glob.isNegated).map(({ literal }) => literal);
}

function getTurnConditions({ turn }: ConversationState, { agentId }: TriggerEvent): TurnConditions {
  return agentId ? { ...turn, enabledTriggerIds: [...turn.enabledTriggerIds, ...turn.subagentTriggerIds] } : turn;
}
