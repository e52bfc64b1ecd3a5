import { toRecord, toStringList } from '../../util/values.ts';
import { readJsonSetting } from '../read-config.ts';
import type { SkillLayout } from '../skill-catalog.ts';

export const SKILL_LAYOUT: SkillLayout = {
  projectDirectories: ['.agents/skills', '.gemini/skills'],
  searchesParents: false,
  maxDepth: 1,
  isListed: ({ name, description }) => name !== undefined && description !== '',
  async getBlockReason({ fileSystem, launch }, { name }) {
    for (const directory of [launch.hostDirectory, `${launch.directory}/.gemini`]) {
      const { disabled } = toRecord(await readJsonSetting(fileSystem, `${directory}/settings.json`, 'skills'));
      if (toStringList(disabled).includes(name)) return 'switched-off';
    }
    return undefined;
  },
};
