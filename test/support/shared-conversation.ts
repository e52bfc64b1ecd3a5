import { afterAll, beforeAll, beforeEach } from 'vitest';
import { spawnClaude } from './claude.ts';
import { createStandaloneSandbox } from './sandbox.ts';

/**
 * Starts one Claude Code process for the current suite, and sends /clear before each test. `prepareSandbox` must
 * write every skill that the tests load. The fields of the result are set when the suite starts.
 */
export function useSharedConversation(setup, prepareSandbox) {
  const shared = {};
  beforeAll(async () => {
    shared.sandbox = createStandaloneSandbox();
    await prepareSandbox(shared.sandbox);
    shared.conversation = await spawnClaude(shared.sandbox, setup);
  });
  beforeEach(async () => {
    await shared.conversation.sendPrompt('/clear', []);
  });
  afterAll(async () => {
    await shared.conversation?.end();
    shared.sandbox.remove();
  });
  return shared;
}
