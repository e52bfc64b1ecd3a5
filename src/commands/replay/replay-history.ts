import type { ClaudeWorkspace } from '../../hosts/claude/launch.ts';
import { findTranscripts } from '../../hosts/claude/transcripts/find-transcripts.ts';
import { parseTranscriptLine, type SkipReason } from '../../hosts/claude/transcripts/parse-records.ts';
import { createLineReader } from '../../platform/node/line-reader.ts';
import { mergeLayers } from '../../rules/load.ts';
import { isEnabled } from '../../rules/rule.ts';
import { type KeywordProposal, proposeKeywords } from './propose-keywords.ts';
import { createSimulator } from './simulator.ts';
import { createStatistics, getSkillStatistics, type ReplayStatistics, type SkillStatistics } from './statistics.ts';

export type SkillReport = SkillStatistics & { keywords: KeywordProposal[] };

/** `replay --json` prints this object, so its keys are public. */
export interface ReplayReport {
  searched: string;
  conversations: number;
  prompts: number;
  /** The number of prompts that the proposed keywords were evaluated on. */
  measured: number;
  auto: boolean;
  skipped: Record<SkipReason | 'files', number>;
  skills: SkillReport[];
}

/** Evaluates the current rules on the project's transcripts. `onProgress` receives the fraction of bytes read. */
export async function replayHistory(
  baseWorkspace: ClaudeWorkspace,
  forceAuto: boolean,
  onProgress: (fraction: number) => void,
): Promise<ReplayReport> {
  const workspace = forceAuto ? enableAuto(baseWorkspace) : baseWorkspace;
  const { searchGlob, files, classifyDirectory } = await findTranscripts(workspace);
  const totalBytes = files.reduce((sum, { size }) => sum + size, 0);
  let bytesRead = 0;
  const readLines = createLineReader((byteCount) => {
    bytesRead += byteCount;
    onProgress(Math.min(1, bytesRead / totalBytes));
  });
  const statistics = createStatistics();
  const startConversation = createSimulator(workspace, statistics);
  const skipped = { truncated: 0, unknown: 0, huge: 0, files: 0 };

  async function replayFile(path: string): Promise<void> {
    const { replayEvent, rewindTo } = startConversation();
    let hasEnteredProject = false;
    for (const line of readLines(path)) {
      const record = parseTranscriptLine(line);
      if (record.type === 'skipped') skipped[record.reason]++;
      if (record.type === 'rewind') await rewindTo(record.promptId);
      if (record.type !== 'events') continue;
      const location = await classifyDirectory(record.cwd);
      if (location === 'project') hasEnteredProject = true;
      if (hasEnteredProject && location !== 'outside') {
        for (const event of record.events) await replayEvent(event, record.cwd);
      } else if (record.events[0]?.type === 'prompt') {
        // End the current turn, so that the events after another project's prompt are not attributed to it.
        await replayEvent({ type: 'automatedTurn' }, record.cwd);
      }
    }
  }

  let conversationCount = 0;
  for (const { path } of files) {
    const previousPromptCount = statistics.promptCount;
    try {
      await replayFile(path);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).path !== path) throw error;
      skipped.files++;
    }
    if (statistics.promptCount > previousPromptCount) conversationCount++;
  }
  return {
    searched: searchGlob,
    conversations: conversationCount,
    prompts: statistics.promptCount,
    measured: statistics.retainedPrompts.length,
    auto: workspace.ruleSet.options.auto,
    skipped,
    skills: await buildSkillReports(workspace, statistics),
  };
}

/** Adds a layer instead of setting the option, because the hook is disabled when there is no rule file. */
function enableAuto(workspace: ClaudeWorkspace): ClaudeWorkspace {
  const layer = { layer: 'local' as const, path: '--auto', options: { auto: true }, rules: [], problems: [] };
  return { ...workspace, ruleSet: mergeLayers([...workspace.ruleSet.files, layer]) };
}

async function buildSkillReports(
  { ruleSet, getCatalog }: ClaudeWorkspace,
  statistics: ReplayStatistics,
): Promise<SkillReport[]> {
  for (const { name, external } of ruleSet.rules.filter(isEnabled)) {
    const skill = await getCatalog().findSkill(name, external);
    const skillStatistics = getSkillStatistics(statistics, skill?.name ?? name);
    skillStatistics.hasRule = true;
    skillStatistics.unavailable = skill ? skill.blockReason : 'missing';
  }
  const skills = [...statistics.skills.values()];
  const descriptions = new Map<string, string>();
  for (const { name } of skills.filter(({ misses }) => misses.count > 0)) {
    const path = (await getCatalog().findSkill(name))?.path;
    const description = path ? (await getCatalog().readSource(path)).description : '';
    descriptions.set(name, `${name.replace(/\W/g, ' ')} ${description}`);
  }
  const proposals = proposeKeywords(statistics.retainedPrompts, descriptions);
  const countPrompts = ({ fires, misses, auto }: SkillStatistics): number => fires.count + misses.count + auto.count;
  return skills
    .sort((a, b) => countPrompts(b) - countPrompts(a) || a.name.localeCompare(b.name, 'en'))
    .map((skill) => ({ ...skill, keywords: proposals.get(skill.name) ?? [] }));
}
