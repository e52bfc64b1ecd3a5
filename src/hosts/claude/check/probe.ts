import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempDisposableSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';

const RULES = 'notify: false\nskills: [{ name: probe, external: true, trigger: { any: probe } }]\n';

/** Runs the hook once in a temporary project. Returns the error message, if it fails. */
export function probeHook(runtime: string, hook: string): string | undefined {
  using directory = mkdtempDisposableSync(`${tmpdir()}/context-skills-check-`);
  const { path } = directory;
  mkdirSync(`${path}/.claude/hooks`, { recursive: true });
  writeFileSync(`${path}/.claude/hooks/context-skills.yml`, RULES);
  const { error, stdout, stderr } = spawnSync(runtime, [hook], {
    cwd: path,
    env: { ...process.env, CLAUDE_PROJECT_DIR: path, CLAUDE_CONFIG_DIR: `${path}/none`, CONTEXT_SKILLS: '' },
    input: JSON.stringify({ hook_event_name: 'UserPromptSubmit', session_id: path, cwd: path, prompt: 'probe' }),
    encoding: 'utf8',
    timeout: 10_000,
  });
  if (stdout?.startsWith('{')) return JSON.parse(stdout).systemMessage;
  return stderr?.trim().split('\n')[0] || error?.message || 'it printed nothing';
}
