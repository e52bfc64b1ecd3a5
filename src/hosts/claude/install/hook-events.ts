import type { HookEvents } from '../../../install/matcher-groups.ts';
import { MATCHERS } from '../protocol.ts';
import { AGENT_TOOL } from '../tools.ts';
import { runsOnlyOurHook } from './handler.ts';

const { UserPromptSubmit, PostToolUse, SessionStart } = MATCHERS;

export const HOOK_EVENTS: HookEvents = {
  matchers: MATCHERS,
  // The task of a subagent is a prompt.
  promptMatchers: { UserPromptSubmit, PreToolUse: `^${AGENT_TOOL}$`, PostToolUse, SessionStart },
  isReplaceable: runsOnlyOurHook,
};
