import type { HostAdapter } from '../../engine/host-adapter.ts';
import type { ClaudeLaunch } from './launch.ts';
import { createCatalog } from './skills/discovery.ts';
import { findUnsupportedPreloadFeature } from './skills/preload-features.ts';
import { MCP_TOOL_PREFIX, WATCHED_TOOLS } from './tools.ts';

export const claudeAdapter: HostAdapter<ClaudeLaunch> = {
  displayName: 'Claude Code',
  wording: {
    // Claude Code replaces a hook's text of over 10,000 characters with a file path.
    maxLength: 9500,
    formatLoadInstruction: (name) => `invoke the Skill tool with skill="${name}"`,
    formatFallback: (quotedPath) => `If the Skill tool does not know it yet, read ${quotedPath} instead.`,
  },
  reportsBatchEnd: true,
  tools: WATCHED_TOOLS,
  mcpToolPrefix: MCP_TOOL_PREFIX,
  // biome-ignore lint/suspicious/noTemplateCurlyInString: Claude Code's syntax
  skillDirectoryVariable: '${CLAUDE_SKILL_DIR}',
  createCatalog,
  isReadDenied: async (...args) => (await import('./read-permissions.ts')).isReadDenied(...args),
  findUnsupportedPreloadFeature,
};
