import { dirname } from 'pathe';
import type { BlockReason, Skill } from '../../skills/skill.ts';
import { toList, toRecord } from '../../util/values.ts';
import { readConfig } from '../read-config.ts';
import type { HostContext, SkillLayout } from '../skill-catalog.ts';

export const SKILL_LAYOUT: SkillLayout = {
  projectDirectories: ['.codex/skills', '.agents/skills'],
  searchesParents: true,
  maxDepth: 6,
  bundledDirectory: 'skills/.system',
  isListed: ({ name = '', description }) => description !== '' && name.length <= 64,
  getBlockReason,
};

async function getBlockReason(
  { fileSystem, launch }: HostContext,
  { name, path = '' }: Skill,
): Promise<BlockReason | undefined> {
  const { config } = await readConfig(fileSystem, `${launch.hostDirectory}/config.toml`, async (text) => {
    const { parseSkillsTable } = await import('./parse-config.ts');
    return parseSkillsTable(text);
  });
  const paths: unknown[] = [path, await fileSystem.getRealPath(path)];
  const entries = toList(config).map(toRecord);
  if (entries.findLast((entry) => entry.name === name || paths.includes(entry.path))?.enabled === false)
    return 'switched-off';

  const { policy } = await readConfig(fileSystem, `${dirname(path)}/agents/openai.yaml`, async (text) => {
    const { parseSkill } = await import('../../skills/frontmatter.ts');
    return parseSkill(`---\n${text.replace(/^\ufeff?---.*/, '')}\n---`).frontmatter;
  });
  return /^false$/i.test(String(toRecord(policy).allow_implicit_invocation)) ? 'manual-only' : undefined;
}
