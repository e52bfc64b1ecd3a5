import type { HostRegistration } from '../host-registration.ts';
import { geminiHost } from './definition.ts';

const TOOL_PATTERN = `${Object.keys(geminiHost.adapter.tools).join('|')}|mcp_.*`;
const PROMPT_MATCHERS = { BeforeAgent: undefined, AfterTool: '^activate_skill$', PreCompress: 'manual' };

export const geminiRegistration: HostRegistration = {
  name: 'gemini',
  definition: geminiHost,
  matchers: { ...PROMPT_MATCHERS, BeforeTool: `^(${TOOL_PATTERN})$`, AfterTool: `^(${TOOL_PATTERN}|activate_skill)$` },
  promptMatchers: PROMPT_MATCHERS,
  initialSettings: {},
  allowsComments: true,
  timeout: 10_000,
  supportsSubdirectory: false,
  hasPowerShellKey: false,
  approvalSteps: { project: 'Start Gemini CLI in the project root and trust it. Otherwise, it skips the hooks.' },
};
