import { resolve } from 'node:path';
import { onTestFinished } from 'vitest';
import { spawnClaude } from './claude.ts';
import { createStandaloneSandbox, HOOK } from './sandbox.ts';

/** A sandbox that is removed when the current test finishes. */
export function createSandbox(name?) {
  const sandbox = createStandaloneSandbox(name);
  onTestFinished(sandbox.remove);
  return sandbox;
}

/** A sandbox with a rule file and one skill for each rule. `options` are top-level rule file keys. */
export function createSandboxWithRules(rules, options = {}) {
  const sandbox = createSandbox();
  sandbox.writeRules({ ...options, skills: rules });
  for (const { name } of rules) sandbox.writeSkill(name);
  return sandbox;
}

/** A conversation with the real Claude Code that ends when the current test finishes. */
export async function startClaude(sandbox, setup?) {
  const conversation = await spawnClaude(sandbox, setup);
  onTestFinished(conversation.end);
  return conversation;
}

/** A git worktree with no files in it. */
export function addWorktree(sandbox, path = '../worktree') {
  sandbox.run('git', ['-c', 'user.name=a', '-c', 'user.email=a@example.com', 'commit', '--allow-empty', '-m', 'a']);
  sandbox.run('git', ['worktree', 'add', '-b', 'work', path]);
  return resolve(sandbox.project, path);
}

/** The skill names in `text`, which is context for the model. */
export function extractSkillNames(text) {
  return [...(text ?? '').matchAll(/skill="([^"]+)"/g)].map((match) => match[1]);
}

/** Runs the built command hook on one input. */
export function runHook(sandbox, input, { file = HOOK, env = {}, ...options } = {}) {
  const text = typeof input === 'string' ? input : JSON.stringify(input);
  const result = sandbox.run(process.execPath, [file], {
    input: text,
    env: { CLAUDE_PROJECT_DIR: sandbox.project, ...env },
    ...options,
  });
  const { systemMessage: notice, hookSpecificOutput: output } = JSON.parse(result.stdout || '{}');
  return { ...result, notice, context: output?.additionalContext, decision: output?.permissionDecision };
}
