import type { SkillFile } from '../../../skills/skill.ts';
import type { ClaudeDiscoveryContext } from '../launch.ts';
import type { Settings } from '../settings.ts';
import { listSkillFiles, listSubdirectories } from './skill-files.ts';

const SETTING_KEYS = { skills: 'syncClaudeAiSkills', plugins: 'syncClaudeAiPlugins' };

/** Claude Code downloads the skills and plugins of a claude.ai account to `KIND/synced/ACCOUNT/NAME`. */
export async function listSyncedAccountDirectories(
  { fileSystem, launch }: ClaudeDiscoveryContext,
  settings: Settings[],
  kind: 'skills' | 'plugins',
): Promise<string[]> {
  if (!launch.configDirectory || !launch.layers.includes('personal')) return [];
  if (settings.some((file) => file[SETTING_KEYS[kind]] === false)) return [];
  return listSubdirectories(fileSystem, `${launch.configDirectory}/${kind}/synced`);
}

export async function listSyncedSkillFiles(
  context: ClaudeDiscoveryContext,
  settings: Settings[],
): Promise<SkillFile[]> {
  const directories = await listSyncedAccountDirectories(context, settings, 'skills');
  const files = directories.map((directory) =>
    listSkillFiles(context.fileSystem, directory, 'synced', 'anthropic-skills:'),
  );
  return (await Promise.all(files)).flat().map((file) => ({ ...file, hasUnprefixedAlias: true }));
}
