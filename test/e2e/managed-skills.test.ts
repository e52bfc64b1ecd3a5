import { execFile, spawnSync } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { createSandbox } from '../support/index.ts';
import { CLI } from '../support/sandbox.ts';
import { startScriptedApi } from '../support/scripted-api.ts';
import { readHostListing } from '../support/skill-listing.ts';

/** Runs `command` in a private mount namespace, in which the sandbox's `etc` directory replaces /etc. */
async function runWithManagedFiles(sandbox, command, env = {}) {
  const args = ['-rm', 'sh', '-c', 'mount --bind ../etc /etc && exec "$@" </dev/null', 'sh', ...command];
  const { stdout } = await promisify(execFile)('unshare', args, {
    cwd: sandbox.project,
    env: { ...sandbox.env, ...env },
  });
  return stdout;
}

test('list agrees with the real CLI on managed skills, overrides and deny rules', async ({ skip }) => {
  skip(spawnSync('unshare', ['-rm', 'true']).status !== 0, 'needs a private mount namespace (unshare -rm)');
  const sandbox = createSandbox();
  const managedDirectory = '../etc/claude-code';
  sandbox.writeSkill('my-collision', undefined, `${managedDirectory}/.claude`);
  sandbox.writeSkill('my-collision', undefined, sandbox.config);
  sandbox.write(`${managedDirectory}/.claude/commands/my-command.md`, 'Steps.');
  for (const name of ['my-denied', 'my-drop-in', 'my-off', 'my-on']) sandbox.writeSkill(name);
  sandbox.write('.claude/settings.local.json', { skillOverrides: { 'my-off': 'on' } });
  sandbox.write(`${managedDirectory}/managed-settings.json`, {
    permissions: { deny: ['Skill(my-denied)'] },
    skillOverrides: { 'my-off': 'off', 'my-on': 'off' },
  });
  sandbox.write(`${managedDirectory}/managed-settings.d/10-team.json`, {
    permissions: { deny: ['Skill(my-drop-in)'] },
    skillOverrides: { 'my-on': 'on' },
  });

  const output = await runWithManagedFiles(sandbox, ['node', CLI, 'list', '--json']);
  const skills = JSON.parse(output).skills.filter(({ name }) => name.startsWith('my-'));
  const expectedNames = ['my-collision', 'my-command', 'my-on'];
  const invocableNames = skills.filter(({ invocable }) => invocable).map(({ name }) => name);
  expect(invocableNames.sort()).toEqual(expectedNames);
  expect(skills.find(({ name }) => name === 'my-collision').origin).toBe('managed');

  const api = await startScriptedApi([skills.map(({ name }) => ({ tool: 'Skill', input: { skill: name } }))]);
  onTestFinished(api.close);
  await runWithManagedFiles(sandbox, ['claude', '-p', 'hello', '--allowedTools', 'Skill'], {
    ANTHROPIC_BASE_URL: api.url,
    ANTHROPIC_API_KEY: 'dummy',
  });
  const sent = JSON.stringify(api.requests.at(-1).messages);
  const launchedNames = [...sent.matchAll(/Launching skill: ([\w-]+)/g)].map((match) => match[1]);
  expect(launchedNames.sort()).toEqual(expectedNames);
  expect(sent).toContain('/etc/claude-code/.claude/skills/my-collision');
  expect(readHostListing(sandbox)).not.toContain('my-off');
});
