import type { HostWording } from '../messages/model-text.ts';
import type { SkillCatalog } from '../skills/catalog.ts';
import type { DiscoveryContext } from '../skills/discovery-context.ts';
import type { Skill } from '../skills/skill.ts';
import type { Launch } from '../workspace/launch.ts';

/** A `posix` or `powershell` tool runs a shell script in that dialect. */
export type ToolKind = 'read' | 'edit' | 'posix' | 'powershell';

/** All that the engine knows about a coding agent. Each directory in `src/hosts` implements it once. */
export interface HostAdapter<HostLaunch extends Launch = Launch> {
  /** The product name, for messages to the user. */
  displayName: string;
  wording: HostWording;
  /** Whether the host reports the end of a batch of tool calls. Without that event, only one call is denied. */
  reportsBatchEnd: boolean;
  /** The built-in tools that the hook is registered for. A dry run uses the first `edit` and `posix` tool. */
  tools: Record<string, ToolKind>;
  /** The start of every MCP tool's name, if the hook is registered for those. */
  mcpToolPrefix?: string;
  /** The text in a skill's body that the host replaces with the skill's directory. */
  skillDirectoryVariable?: string;
  createCatalog(context: DiscoveryContext<HostLaunch>): SkillCatalog;
  /** Whether the user's permissions keep the model from reading `path`, or from loading `skill`, without approval. */
  isReadDenied?(context: DiscoveryContext<HostLaunch>, path: string, skill?: Skill): Promise<boolean>;
  /** Names a feature of a SKILL.md that works only if the host loads the skill itself. */
  findUnsupportedPreloadFeature?(frontmatter: Record<string, unknown>, body: string): string | undefined;
}
