import { toStringList } from '../../util/values.ts';
import { readJsonSetting } from '../read-config.ts';
import type { SkillLayout } from '../skill-catalog.ts';

export const SKILL_LAYOUT: SkillLayout = {
  projectDirectories: ['.github/skills', '.agents/skills', '.claude/skills'],
  searchesParents: true,
  maxDepth: 6,
  isListed: ({ name = '', isValidYaml }) => isValidYaml && name.length <= 64,
  async getBlockReason({ fileSystem, launch }, { name, blockReason }) {
    const disabledNames = await readJsonSetting(fileSystem, `${launch.hostDirectory}/settings.json`, 'disabledSkills');
    return toStringList(disabledNames).includes(name) ? 'switched-off' : blockReason;
  },
};
