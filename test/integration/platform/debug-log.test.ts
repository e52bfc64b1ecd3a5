import { statSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createSandboxWithRules, extractSkillNames, runHook } from '../../support/index.ts';
import { createPayloads } from '../../support/payloads.ts';

const DEPLOY = { name: 'deploy', enforce: true, trigger: [{ any: 'deploy' }, { commands: 'helm' }, { files: '*.tf' }] };

test('CONTEXT_SKILLS_DEBUG logs events, decisions and swallowed errors, without prompt or command text', () => {
  const sandbox = createSandboxWithRules([DEPLOY]);
  const payloads = createPayloads(sandbox.project);
  const logPath = `${sandbox.root}/debug.jsonl`;
  // The search for the repository fails on this link with ELOOP, and continues in the parent directory.
  const directory = sandbox.write('web/a', '').slice(0, -2);
  symlinkSync('.git', `${directory}/.git`);
  symlinkSync('SECRET', `${directory}/SECRET`);
  const env = { CONTEXT_SKILLS_DEBUG: logPath, CLAUDE_PROJECT_DIR: directory };
  const prompt = 'deploy SECRET from SECRET/a.tf';
  for (const payload of [payloads.prompt(prompt), payloads.bash('helm SECRET'), payloads.compact()]) {
    runHook(sandbox, payload, { env });
  }

  const log = sandbox.read(logPath);
  const entries = log
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(entries.filter(({ kind }) => kind !== 'error')).toMatchObject([
    { kind: 'event', type: 'prompt', promptLength: prompt.length },
    { kind: 'decision', action: 'add-context', selected: [{ name: 'deploy' }] },
    { kind: 'event', type: 'tool', tool: 'Bash' },
    { kind: 'decision', action: 'deny' },
    { kind: 'event', type: 'compacted' },
  ]);
  expect(entries).toContainEqual(expect.objectContaining({ kind: 'error', error: 'ELOOP' }));
  expect(log).not.toContain('SECRET');
  expect(statSync(logPath).mode & 0o077).toBe(0);
});

test('an unwritable debug log is reported once on stderr, and does not change the output', () => {
  const sandbox = createSandboxWithRules([DEPLOY]);
  const env = { CONTEXT_SKILLS_DEBUG: `${sandbox.root}/absent/debug.jsonl` };
  const { exitCode, stderr, context } = runHook(sandbox, createPayloads(sandbox.project).prompt('deploy'), { env });
  expect(exitCode).toBe(0);
  expect(stderr).toMatch(/^context-skills: cannot write CONTEXT_SKILLS_DEBUG: .*ENOENT.*\n$/);
  expect(extractSkillNames(context)).toEqual(['deploy']);
});
