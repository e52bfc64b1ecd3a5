import { basename, dirname } from 'pathe';
import type { ToolEvent } from '../conversation/event.ts';
import { extractPreloadedSkillNames } from '../messages/model-text.ts';
import { recoverWith } from '../platform/debug-log.ts';
import { findAsync } from '../util/async.ts';
import { resolvePath } from '../util/paths.ts';
import type { Candidate } from './candidates.ts';
import type { ScriptReader } from './script-reader.ts';
import type { Workspace } from './workspace.ts';

export interface SkillLoad {
  name: string;
  /** False for a skill that runs in a fork, whose text does not stay in the conversation. */
  isPersistent: boolean;
}

/** The load by a prompt that starts with `/name`. */
export async function detectTypedLoad({ getCatalog }: Workspace, name: string | undefined): Promise<SkillLoad[]> {
  return name ? [{ name, isPersistent: !(await getCatalog().findSkill(name, true))?.runsInFork }] : [];
}

/**
 * The skills that were preloaded into the task of the event's subagent, which had no ID at that time. The task is read
 * only if one of `candidates` is about to be preloaded.
 */
export async function detectTaskPreloads(event: ToolEvent, candidates: Candidate[]): Promise<SkillLoad[]> {
  if (!event.agentId || !candidates.some(({ preload }) => preload?.type === 'ready')) return [];
  const task = (await event.history?.readSubagentTask?.()) ?? '';
  return extractPreloadedSkillNames(task).map((name) => ({ name, isPersistent: true }));
}

/** The skills whose SKILL.md the tool call reads, itself or through the shell. */
export async function detectSkillReads(
  workspace: Workspace,
  event: ToolEvent,
  script: ScriptReader | undefined,
): Promise<SkillLoad[]> {
  const scriptFiles = script && event.script?.text.includes('SKILL.md') ? await script.getFiles(['SKILL.md']) : [];
  const accesses = [...event.files, ...scriptFiles.filter(({ isPrinted }) => isPrinted)];
  const loads: SkillLoad[] = [];
  for (const { path, isWrite } of accesses) {
    if (isWrite || !path.endsWith('SKILL.md')) continue;
    const absolutePath = resolvePath(
      event.cwd,
      path.replace(/^~(?=\/)/, () => workspace.launch.home ?? '~'),
    );
    const name = await findSkillAtPath(workspace, absolutePath);
    if (name) loads.push({ name, isPersistent: true });
  }
  return loads;
}

/** Compares real paths, because a vendored or shadowed skill with the same name has a different text. */
async function findSkillAtPath({ fileSystem, getCatalog }: Workspace, path: string): Promise<string | undefined> {
  const resolveLinks = (file: string): Promise<string> =>
    fileSystem.getRealPath(file).catch(recoverWith(file, 'resolve SKILL.md'));
  const realPath = await resolveLinks(path);
  const isSameFile = async (skill: { path?: string } | undefined): Promise<boolean> =>
    skill?.path !== undefined && (await resolveLinks(skill.path)) === realPath;
  const skill = await getCatalog().findSkill(basename(dirname(path)), true);
  if (await isSameFile(skill)) return skill?.name;
  // The skill's name may differ from its directory's, as that of a plugin's skill does.
  return (await findAsync((await getCatalog().scanInstalled()).skills, isSameFile))?.name;
}
