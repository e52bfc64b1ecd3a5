import type { ToolKind } from '../../engine/host-adapter.ts';

/** Keep the literal matchers in `plugin/register.ts` equal to these. */
export const WATCHED_TOOLS: Record<string, ToolKind> = {
  Read: 'read',
  Edit: 'edit',
  Write: 'edit',
  NotebookEdit: 'edit',
  Bash: 'posix',
  Monitor: 'posix',
  PowerShell: 'powershell',
};

export const MCP_TOOL_PREFIX = 'mcp__';
/** The tool that starts a subagent. */
export const AGENT_TOOL = 'Agent';
