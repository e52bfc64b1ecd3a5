import { mkdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { runCommand } from '../../support/cli.ts';
import { createConversation } from '../../support/engine.ts';
import { createSandboxWithRules } from '../../support/index.ts';

function exceedDirectoryLimit(sandbox) {
  for (let index = 0; index < 2001; index++) mkdirSync(`${sandbox.project}/build/${index}`, { recursive: true });
}

test('the hook, match, check and list report a search that stops at the directory limit', async () => {
  const sandbox = createSandboxWithRules([]);
  sandbox.writeRules({
    skills: [
      { name: 'terraform', trigger: { any: 'deploy', exists: '**/*.tf' } },
      { name: 'missing', trigger: { any: 'deploy' } },
    ],
  });
  exceedDirectoryLimit(sandbox);
  const existsWarning = 'the search for `exists: **/*.tf` stopped at the limit of 2000 directories';
  const nestedWarning = 'the search for nested skills stopped at the limit of 2000 directories';

  const conversation = createConversation(sandbox);
  expect((await conversation.send(conversation.prompt('hello'))).notices).toEqual([]);
  const { notices } = await conversation.send(conversation.prompt('deploy'));
  const { findings } = JSON.parse((await runCommand(sandbox, ['check', '--json'])).stdout);
  const limitMessages = findings.filter(({ kind }) => kind === 'search-limit').map(({ message }) => message);
  for (const output of [
    notices.join(),
    limitMessages.join(),
    (await runCommand(sandbox, ['match', 'deploy'])).stderr,
  ]) {
    expect(output).toContain(existsWarning);
    expect(output).toContain(nestedWarning);
  }
  expect(findings.map(({ kind }) => kind)).not.toContain('matches-no-file');
  expect((await runCommand(sandbox, ['list'])).stderr).toContain(nestedWarning);
});

test('check accepts a `files` glob that matches only git-ignored files', async () => {
  const sandbox = createSandboxWithRules([{ name: 'generated', trigger: { files: 'build/**' } }]);
  sandbox.write('.gitignore', 'build/');
  for (let index = 0; index < 100; index++) sandbox.write(`build/${index}.js`, '');
  const { findings } = JSON.parse((await runCommand(sandbox, ['check', '--json'])).stdout);
  expect(findings.filter(({ kind }) => kind.startsWith('matches-'))).toEqual([]);
});
