import type { HostRegistration } from '../host-registration.ts';
import { copilotHost } from './definition.ts';

const PROMPT_MATCHERS = { UserPromptSubmit: undefined, PostToolUse: 'skill', PreCompact: undefined };

export const copilotRegistration: HostRegistration = {
  name: 'copilot',
  definition: copilotHost,
  matchers: { ...PROMPT_MATCHERS, PreToolUse: Object.keys(copilotHost.adapter.tools).join('|') },
  promptMatchers: PROMPT_MATCHERS,
  initialSettings: { version: 1 },
  allowsComments: false,
  timeout: 10,
  supportsSubdirectory: true,
  hasPowerShellKey: true,
  approvalSteps: { project: 'Start Copilot CLI and trust this project. Until then, it skips the hooks.' },
};
