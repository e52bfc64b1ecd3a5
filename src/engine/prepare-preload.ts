import { type PreloadResult, readPreload } from '../skills/preload.ts';
import type { Skill } from '../skills/skill.ts';
import type { Workspace } from './workspace.ts';

/** The part of the host's output limit that is reserved for the text around a skill's body. */
const PREAMBLE_LENGTH = 500;

/** The instructions of `skill` for `preload`, or why the model must load it itself. */
export async function preparePreload(workspace: Workspace, skill: Skill): Promise<PreloadResult> {
  const { fileSystem, host } = workspace;
  const result = await readPreload(
    {
      fileSystem,
      catalog: workspace.getCatalog(),
      maxLength: host.wording.maxLength - PREAMBLE_LENGTH,
      findUnsupportedFeature: (frontmatter, body) => host.findUnsupportedPreloadFeature?.(frontmatter, body),
      isReadDenied: async (path) => (await host.isReadDenied?.(workspace, path, skill)) ?? false,
    },
    skill,
  );
  if (result.type !== 'ready' || !host.skillDirectoryVariable) return result;
  return { ...result, body: result.body.split(host.skillDirectoryVariable).join(result.directory) };
}
