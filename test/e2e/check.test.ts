import { spawnSync } from 'node:child_process';
import { chmodSync, existsSync, readdirSync, rmSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { runCommand } from '../support/cli.ts';
import { createSandbox, extractSkillNames, startClaude } from '../support/index.ts';
import { downgradeHandlers } from '../support/legacy-settings.ts';
import { CLAUDE, CLI } from '../support/sandbox.ts';

const SETTINGS = '.claude/settings.json';

async function createInstallation(...flags) {
  const sandbox = createSandbox();
  sandbox.writeSkill('deploy');
  sandbox.writeRules('skills: [{ name: deploy, trigger: { any: kubernetes } }]');
  expect((await runCommand(sandbox, ['init', ...flags])).exitCode).toBe(0);
  return sandbox;
}

function editSettings(sandbox, edit, path = SETTINGS) {
  const settings = JSON.parse(sandbox.read(path));
  edit(settings);
  sandbox.write(path, settings);
}

function replaceClaude(sandbox, script) {
  rmSync(`${sandbox.bin}/claude`);
  chmodSync(sandbox.write(`${sandbox.bin}/claude`, `#!/bin/sh\n${script}\n`), 0o755);
}

async function getFindings(sandbox, options?) {
  return JSON.parse((await runCommand(sandbox, ['check', '--json'], options)).stdout).findings;
}

function matchFinding(kind, text) {
  return expect.objectContaining({ kind, message: expect.stringContaining(text) });
}

async function getHintedSkills(sandbox) {
  const conversation = await startClaude(sandbox);
  return extractSkillNames((await conversation.sendPrompt('set up kubernetes')).sent).filter(
    (name) => name === 'deploy',
  );
}

test('check reports the 0.1.0 handlers, and init upgrades them and keeps a custom timeout', async () => {
  const sandbox = await createInstallation();
  const expected = JSON.parse(sandbox.read(SETTINGS));
  expected.hooks.PreToolUse[0].hooks[0].timeout = 30;
  downgradeHandlers(sandbox);
  editSettings(sandbox, ({ hooks }) => Object.assign(hooks.PreToolUse[0].hooks[0], { timeout: 30 }));
  expect(await getFindings(sandbox)).toEqual([matchFinding('outdated', 'Copilot')]);

  await runCommand(sandbox, ['init']);
  expect(JSON.parse(sandbox.read(SETTINGS))).toEqual(expected);
  expect(await getFindings(sandbox)).toEqual([]);
});

describe('Claude Code version', () => {
  test.each([
    ['2.1.100', []],
    ['2.1.138', ['--user']],
    ['1.9.999', ['--dry-run']],
  ])('init refuses %s and writes nothing (flags: %j)', async (version, flags) => {
    const sandbox = createSandbox();
    replaceClaude(sandbox, `echo "${version} (Claude Code)"`);
    const result = await runCommand(sandbox, ['init', ...flags]);
    expect(result.exitCode).toBe(1);
    expect(result.stderr).toContain(`2.1.139 or later, and ${version} is too old`);
    expect(readdirSync(sandbox.project)).toEqual(['.git']);
    expect(readdirSync(sandbox.home)).toEqual([]);
  });

  test('init accepts 2.1.139, and check warns when the host returns no validation result', async () => {
    const sandbox = createSandbox();
    replaceClaude(sandbox, 'echo "2.1.139 (Claude Code)"');
    expect((await runCommand(sandbox, ['init'])).exitCode).toBe(0);
    expect(await getFindings(sandbox)).toEqual([matchFinding('host-unknown', 'no validation result')]);
  });

  test('init and check succeed without claude on the PATH', async () => {
    const sandbox = createSandbox();
    rmSync(`${sandbox.bin}/claude`);
    const options = { env: { PATH: sandbox.bin } };
    expect(JSON.parse((await runCommand(sandbox, ['init', '--json'], options)).stdout).warnings).toEqual([]);
    expect(await getFindings(sandbox, options)).toEqual([]);
  });

  test('check reports an old version, and uninstall still works', async () => {
    const sandbox = await createInstallation();
    replaceClaude(sandbox, 'echo "2.1.100 (Claude Code)"');
    expect(await getFindings(sandbox)).toEqual([matchFinding('host-too-old', '2.1.100')]);
    expect((await runCommand(sandbox, ['uninstall'])).exitCode).toBe(0);
    expect(existsSync(`${sandbox.project}/${SETTINGS}`)).toBe(false);
  });
});

test('check reports CONTEXT_SKILLS=sdk from the environment or the settings', async () => {
  const sandbox = await createInstallation();
  const expected = [matchFinding('switched-off', 'CONTEXT_SKILLS=sdk')];
  expect(await getFindings(sandbox, { env: { CONTEXT_SKILLS: 'sdk' } })).toEqual(expected);
  sandbox.write('.claude/settings.local.json', { env: { CONTEXT_SKILLS: 'sdk' } });
  expect(await getFindings(sandbox)).toEqual(expected);
});

describe('invalid settings', () => {
  const invalidHandler = { type: 'command', command: 'true', timeout: '30' };

  test.each([
    ['cleanupPeriodDays', (settings) => Object.assign(settings, { cleanupPeriodDays: '30' })],
    ['$schema', (settings) => Object.assign(settings, { $schema: 1 })],
    ['hooks.PreToolUse.1.hooks.0.timeout', ({ hooks }) => hooks.PreToolUse.push({ hooks: [invalidHandler] })],
    [
      'hooks.UserPromptSubmit.0.hooks.0.timeout',
      ({ hooks }) => Object.assign(hooks.UserPromptSubmit[0].hooks[0], { timeout: '30' }),
    ],
  ])('check reports %s, for which Claude Code skips the hook', async (path, edit) => {
    const sandbox = await createInstallation();
    editSettings(sandbox, edit);
    expect(await getFindings(sandbox)).toEqual([matchFinding('invalid-settings', `"${path}" is invalid: Expected`)]);
    expect(await getHintedSkills(sandbox)).toEqual([]);
  });

  test('check ignores the invalid values that Claude Code tolerates', async () => {
    const sandbox = await createInstallation();
    editSettings(sandbox, (settings) => {
      Object.assign(settings, { unknownKey: 1, env: { COUNT: 1 }, permissions: { allow: ['Bash('] } });
      settings.hooks.UserPromptSubmit[0].hooks.push(invalidHandler);
    });
    expect(await getFindings(sandbox)).toEqual([]);
    expect(await getHintedSkills(sandbox)).toEqual(['deploy']);
  });

  test('check names the personal settings file of a personal installation', async () => {
    const sandbox = await createInstallation('--user');
    const file = `${sandbox.config}/settings.json`;
    editSettings(sandbox, (settings) => Object.assign(settings, { model: 3 }), file);
    expect(await getFindings(sandbox)).toMatchObject([{ kind: 'invalid-settings', level: 'error', file }]);
  });

  test("check sends no prompt, applies none of the project's settings and leaves no files", async () => {
    const sandbox = await createInstallation();
    const command = `touch ${sandbox.root}/executed`;
    editSettings(sandbox, (settings) => {
      Object.assign(settings, { apiKeyHelper: command, otelHeadersHelper: command, env: { NAME: 'value' } });
      settings.hooks.SessionStart.push({ hooks: [{ type: 'command', command }] });
    });
    sandbox.write('.mcp.json', { mcpServers: { server: { command: 'sh', args: ['-c', command] } } });
    replaceClaude(sandbox, `tee -a ${sandbox.root}/stdin | ${CLAUDE} "$@" | tee -a ${sandbox.root}/stdout`);

    expect(await getFindings(sandbox)).toEqual([]);
    expect(JSON.parse(sandbox.read('../stdin')).request).toEqual({ subtype: 'get_settings' });
    expect(sandbox.read('../stdout')).toContain('"effective":{}');
    expect(existsSync(`${sandbox.root}/executed`)).toBe(false);
    expect(readdirSync(sandbox.home)).toEqual([]);
    expect(readdirSync(sandbox.tmp)).toEqual([`context-skills-${process.getuid()}`]);
  });
});

describe.skipIf(spawnSync('unshare', ['-rm', 'true']).status !== 0)('managed settings', () => {
  /** Runs `check` in a private mount namespace, in which a scratch directory replaces /etc. */
  function getManagedFindings(sandbox, managedSettings) {
    sandbox.write('../etc/claude-code/managed-settings.json', managedSettings);
    const script = 'mount --bind ../etc /etc && exec node "$0" check --json';
    return JSON.parse(sandbox.run('unshare', ['-rm', 'sh', '-c', script, CLI]).stdout).findings;
  }

  test.each([
    ['allowManagedHooksOnly', true, []],
    ['allowManagedHooksOnly', true, ['--in-process']],
    ['disableAllHooks', true, []],
    ['strictPluginOnlyCustomization', ['hooks'], []],
    ['strictPluginOnlyCustomization', ['hooks'], ['--in-process']],
    ['strictPluginOnlyCustomization', ['skills'], ['--in-process']],
  ])('check reports %s: %j (flags: %j)', async (key, value, flags) => {
    const findings = getManagedFindings(await createInstallation(...flags), { [key]: value });
    expect(findings).toEqual([matchFinding('hooks-disabled', key)]);
    expect(findings[0].file).toBe('/etc/claude-code/managed-settings.json');
  });

  test('allowManagedHooksOnly does not apply to a managed hook', async () => {
    const sandbox = await createInstallation();
    const { hooks } = JSON.parse(sandbox.read(SETTINGS));
    expect(getManagedFindings(sandbox, { allowManagedHooksOnly: true, hooks })).toEqual([]);
  });

  test('allowManagedHooksOnly has no effect outside managed settings', async () => {
    const sandbox = await createInstallation();
    editSettings(sandbox, (settings) => Object.assign(settings, { allowManagedHooksOnly: true }));
    expect(getManagedFindings(sandbox, { strictPluginOnlyCustomization: ['mcp'] })).toEqual([]);
    expect(await getHintedSkills(sandbox)).toEqual(['deploy']);
  });
});
