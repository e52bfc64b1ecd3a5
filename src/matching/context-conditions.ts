import type { Regex } from '../regex/types.ts';
import type { Trigger } from '../rules/rule.ts';
import { findAsync } from '../util/async.ts';
import { type ContextFile, findMatchingFile } from './files.ts';
import type { MatchContext } from './match-context.ts';
import type { Evidence, Mismatch } from './results.ts';

export interface ContextMatch {
  evidence: Evidence[];
  isDeniable: boolean;
}

/** Checks `tools`, `files`, `content`, `commands` and `exists`. */
export async function checkContextConditions(
  context: MatchContext,
  trigger: Trigger,
): Promise<ContextMatch | Mismatch> {
  const { tools, files, commands, exists } = trigger;
  const result: ContextMatch = { evidence: [], isDeniable: Boolean(tools ?? commands) };
  if (tools) {
    const names = context.toolName ? [{ path: context.toolName, isOutside: false }] : [];
    const match = await findMatchingFile(context.searcher, tools, names);
    if (!match) return { condition: 'tools', hits: [] };
    result.evidence.push({ kind: 'tool', text: match.glob.text });
  }
  if (files) {
    const match = await checkFiles(context, trigger);
    if ('condition' in match) return match;
    result.evidence.push(...match.evidence);
    result.isDeniable ||= match.isDeniable;
  }
  if (commands) {
    const text = await findAsync(commands, context.runsCommand);
    if (!text) return { condition: 'commands', hits: [] };
    result.evidence.push({ kind: 'command', text });
  }
  if (exists && !(await findAsync(exists, context.pathExists))) return { condition: 'exists', hits: [] };
  return result;
}

async function checkFiles(context: MatchContext, { files = [], content }: Trigger): Promise<ContextMatch | Mismatch> {
  let condition: Mismatch['condition'] = 'files';
  let contentPattern: Regex | undefined;
  async function matchesContent(file: ContextFile): Promise<boolean> {
    condition = 'content';
    contentPattern = await findContentPattern(context, content ?? [], file);
    return contentPattern !== undefined;
  }
  const match = await findMatchingFile(
    context.searcher,
    files,
    await context.getFiles(files),
    content && matchesContent,
  );
  if (!match) return { condition, hits: [] };
  const { path, span, isWrite = false } = match.file;
  const evidence: Evidence[] = [{ kind: 'file', text: match.glob.text, path, ...span }];
  if (contentPattern) evidence.push({ kind: 'content', text: contentPattern.text, path });
  return { evidence, isDeniable: isWrite };
}

/** Searches the text being written first, because that needs no read. */
async function findContentPattern(
  context: MatchContext,
  patterns: Regex[],
  file: ContextFile,
): Promise<Regex | undefined> {
  for (const source of ['written', 'stored'] as const) {
    const text = await context.getContent(file, source);
    const match = text && (await findAsync(patterns, (pattern) => context.searcher.search(pattern, text)));
    if (match) return match;
  }
  return undefined;
}
