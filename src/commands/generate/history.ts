import { isolateRules, simulateInput } from '../../engine/dry-run.ts';
import type { Workspace } from '../../engine/workspace.ts';
import type { ClaudeWorkspace } from '../../hosts/claude/launch.ts';
import { findTranscripts } from '../../hosts/claude/transcripts/find-transcripts.ts';
import { parseTranscriptLine } from '../../hosts/claude/transcripts/parse-records.ts';
import { logError } from '../../platform/debug-log.ts';
import { createLineReader } from '../../platform/node/line-reader.ts';
import { parsePrompt } from '../../prompt/prompt.ts';
import { mergeLayers, type RuleFile } from '../../rules/load.ts';

export interface HistoryMatches {
  promptCount: number;
  /** The number of prompts for each keyword, pattern or glob of the rule. */
  countsByCondition: Map<string, number>;
}

const MAX_PROMPTS = 1000;
const MAX_PROMPT_LENGTH = 20_000;

/** The prompts that the user typed in this project's latest conversations. */
export async function readPastPrompts(workspace: ClaudeWorkspace): Promise<string[]> {
  if (!workspace.launch.configDirectory) return [];
  const { files, classifyDirectory } = await findTranscripts(workspace);
  const readLines = createLineReader(() => {});
  // Keyed by ID, because a forked conversation repeats the prompts of its parent.
  const prompts = new Map<string | number, string>();
  for (const { path } of files) {
    try {
      for (const line of readLines(path)) {
        const record = parseTranscriptLine(line);
        if (record.type !== 'events' || (await classifyDirectory(record.cwd)) !== 'project') continue;
        for (const event of record.events) {
          if (event.type !== 'prompt' || parsePrompt(event.text.slice(0, 300)).isAutomated) continue;
          prompts.set(event.id ?? prompts.size, event.text.slice(0, MAX_PROMPT_LENGTH));
          if (prompts.size >= MAX_PROMPTS) return [...prompts.values()];
        }
      }
    } catch (error) {
      logError(`read ${path}`, error);
    }
  }
  return [...prompts.values()];
}

/** Counts the `prompts` that each rule of `file` matches, whatever the other rules do. Requests by name do not count. */
export async function countHistoryMatches(
  workspace: Workspace,
  file: RuleFile,
  prompts: string[],
): Promise<Map<string, HistoryMatches>> {
  const isolated = isolateRules(workspace, mergeLayers([file]));
  const matchesByRule = new Map<string, HistoryMatches>();
  for (const prompt of file.rules.length > 0 ? prompts : []) {
    const [result] = await simulateInput(isolated, { prompt, files: [] });
    for (const { name, evidence, skipReason } of [...(result?.selected ?? []), ...(result?.skipped ?? [])]) {
      if (skipReason && skipReason !== 'group' && skipReason !== 'limit') continue;
      if (evidence.some(({ kind }) => kind === 'name')) continue;
      const matches = matchesByRule.getOrInsert(name, { promptCount: 0, countsByCondition: new Map() });
      matches.promptCount++;
      for (const text of new Set(evidence.map((item) => item.text))) {
        matches.countsByCondition.set(text, (matches.countsByCondition.get(text) ?? 0) + 1);
      }
    }
  }
  return matchesByRule;
}
