import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { createSandboxWithRules } from '../../support/index.ts';
import { CLI } from '../../support/sandbox.ts';

test.each([
  ['--command', 'git push'],
  ['--file', 'a.sql'],
])('match %s exits while stdin is an open pipe', async (option, value) => {
  const sandbox = createSandboxWithRules([{ name: 'git', trigger: [{ commands: 'git push' }, { files: '*.sql' }] }]);
  const child = spawn(process.execPath, [CLI, 'match', option, value], { cwd: sandbox.project, env: sandbox.env });
  onTestFinished(() => void child.kill());
  const [[output], [exitCode]] = await Promise.all([once(child.stdout, 'data'), once(child, 'exit')]);
  expect(output.toString()).toContain('skill="git"');
  expect(exitCode).toBe(0);
});
