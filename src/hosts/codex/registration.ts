import type { HostRegistration } from '../host-registration.ts';
import { codexHost } from './definition.ts';

const PROMPT_MATCHERS = { UserPromptSubmit: undefined, SessionStart: 'compact' };

export const codexRegistration: HostRegistration = {
  name: 'codex',
  definition: codexHost,
  matchers: { ...PROMPT_MATCHERS, PreToolUse: '^(Bash|apply_patch|mcp__.*)$' },
  promptMatchers: PROMPT_MATCHERS,
  initialSettings: {},
  allowsComments: false,
  timeout: 10,
  rootExpression: '"$(git rev-parse --show-toplevel 2>/dev/null || pwd)"',
  supportsSubdirectory: true,
  hasPowerShellKey: false,
  approvalSteps: {
    project: 'Start Codex, trust this project and approve the hooks in /hooks. Until then, Codex skips them.',
    user: 'Start Codex and approve the hooks in /hooks. Until then, Codex skips them.',
  },
};
