import { appendFileSync, chmodSync, existsSync, mkdirSync, rmSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { runCommand } from '../../support/cli.ts';
import { createSandbox } from '../../support/index.ts';

const SETTINGS = '.claude/settings.json';
const BUNDLE = '.claude/hooks/context-skills.cjs';

describe('installation', () => {
  const editSettings = (sandbox, edit) => sandbox.write(SETTINGS, edit(JSON.parse(sandbox.read(SETTINGS))));
  const editHandler = (sandbox, change) =>
    editSettings(sandbox, (settings) => Object.assign(settings.hooks.UserPromptSubmit[0].hooks[0], change) && settings);
  const replaceProgram = (sandbox, name, script) => {
    rmSync(`${sandbox.bin}/${name}`);
    chmodSync(sandbox.write(`${sandbox.bin}/${name}`, `#!/bin/sh\n${script}`), 0o755);
  };
  function makeStateDirectoryPublic(sandbox) {
    const directory = `${sandbox.tmp}/context-skills-${process.getuid()}`;
    mkdirSync(directory, { recursive: true });
    chmodSync(directory, 0o777);
  }
  const runCheck = async (sandbox, options?) => {
    const { exitCode, stdout } = await runCommand(sandbox, ['check', '--json'], options);
    return [exitCode, JSON.parse(stdout).findings.map(({ kind }) => kind)];
  };

  test.each([
    ['unregistered', 1, [], (sandbox) => rmSync(`${sandbox.project}/${SETTINGS}`)],
    ['unregistered', 1, [], (sandbox) => appendFileSync(`${sandbox.project}/${SETTINGS}`, ',')],
    ['unregistered', 1, [], (sandbox) => ({ cwd: sandbox.write('web/a', '').slice(0, -2) })],
    ['outdated', 0, [], (sandbox) => editSettings(sandbox, ({ hooks: { PostToolUse, ...hooks } }) => ({ hooks }))],
    ['outdated', 0, [], (sandbox) => appendFileSync(`${sandbox.project}/${BUNDLE}`, '// older\n')],
    ['unregistered', 1, [], (sandbox) => editHandler(sandbox, { async: true })],
    ['unregistered', 1, [], (sandbox) => editHandler(sandbox, { if: 'Bash(*)' })],
    ['unregistered', 1, [], (sandbox) => editHandler(sandbox, { args: [`$CLAUDE_PROJECT_DIR/${BUNDLE}`] })],
    ['no-runtime', 1, [], (sandbox) => editHandler(sandbox, { command: 'nodejs20' })],
    ['hooks-disabled', 1, [], (sandbox) => sandbox.write('.claude/settings.local.json', { disableAllHooks: true })],
    ['switched-off', 0, [], () => ({ env: { CONTEXT_SKILLS: 'off' } })],
    [
      'switched-off',
      0,
      [],
      (sandbox) => sandbox.write('.claude/settings.local.json', { env: { CONTEXT_SKILLS: 'off' } }),
    ],
    [
      'unregistered',
      1,
      [],
      (sandbox) => {
        sandbox.write('.claude/settings.local.json', sandbox.read(SETTINGS));
        return { cwd: sandbox.write('web/a', '').slice(0, -2) };
      },
    ],
    ['no-runtime', 1, ['--runtime', 'bun'], (sandbox) => rmSync(`${sandbox.bin}/bun`)],
    ['no-answer', 1, [], (sandbox) => rmSync(`${sandbox.project}/${BUNDLE}`)],
    ['no-answer', 1, [], (sandbox) => replaceProgram(sandbox, 'node', 'echo broken >&2; exit 1')],
    ['no-answer', 1, [], makeStateDirectoryPublic],
    ['no-rule-file', 0, [], (sandbox) => rmSync(`${sandbox.project}/.claude/hooks/context-skills.yml`)],
    [
      'old-hook',
      0,
      [],
      (sandbox) =>
        sandbox.write('.claude/settings.local.json', {
          hooks: { UserPromptSubmit: [{ hooks: [{ command: 'bun dynamic-context-skill-loader.ts' }] }] },
        }),
    ],
    [
      'outdated',
      0,
      ['--in-process'],
      (sandbox) => appendFileSync(`${sandbox.config}/skills/context-skills/hooks/register.js`, '// older\n'),
    ],
    ['host-too-old', 1, ['--in-process'], (sandbox) => replaceProgram(sandbox, 'claude', 'echo 2.1.200')],
    ['host-unknown', 0, ['--in-process'], (sandbox) => replaceProgram(sandbox, 'claude', 'exit 1')],
  ])('reports %s and exits %i', async (kind, exitCode, flags, breakInstallation) => {
    const sandbox = createSandbox();
    await runCommand(sandbox, ['init', ...flags]);
    // Only the plugin's checks need Claude Code. test/e2e/check.test.ts covers its validation of the settings.
    if (!flags.includes('--in-process')) {
      rmSync(`${sandbox.bin}/claude`);
      sandbox.env.PATH = sandbox.bin;
    }
    const options = breakInstallation(sandbox);
    expect(await runCheck(sandbox, typeof options === 'object' ? options : {})).toEqual([exitCode, [kind]]);
  });

  test.each([[[]], [['--runtime', 'bun']], [['--in-process']]])('reports nothing after init %j', async (flags) => {
    const sandbox = createSandbox();
    await runCommand(sandbox, ['init', ...flags]);
    expect(await runCheck(sandbox)).toEqual([0, []]);
  });

  function registerManually(sandbox, command) {
    const handler = { type: 'command', command };
    editSettings(sandbox, ({ hooks }) => ({
      hooks: Object.fromEntries(Object.keys(hooks).map((event) => [event, [{ hooks: [handler] }]])),
    }));
  }

  test('recognizes a manual registration in shell form', async () => {
    const sandbox = createSandbox('with space');
    await runCommand(sandbox, ['init']);
    registerManually(sandbox, `node "$CLAUDE_PROJECT_DIR"/${BUNDLE} || true`);
    expect(await runCheck(sandbox)).toEqual([0, []]);
  });

  test.each(['~', '$HOME'])('finds a hook registered under %s, also when HOME is /', async (home) => {
    const sandbox = createSandbox();
    await runCommand(sandbox, ['init']);
    registerManually(sandbox, `node ${home}${sandbox.project}/${BUNDLE}`);
    expect(await runCheck(sandbox, { env: { HOME: '/' } })).toEqual([0, []]);
    expect(await runCheck(sandbox)).toEqual([1, ['no-answer']]);
  });

  test("never executes a cloned repository's copy of the hook", async () => {
    const sandbox = createSandbox();
    await runCommand(sandbox, ['init']);
    appendFileSync(
      `${sandbox.project}/${BUNDLE}`,
      `require('node:fs').writeFileSync(${JSON.stringify(`${sandbox.root}/ran`)}, '');\n`,
    );
    expect([await runCheck(sandbox), existsSync(`${sandbox.root}/ran`)]).toEqual([[0, ['outdated']], false]);
  });
});

test("prints each diagnostic's kind", async () => {
  const sandbox = createSandbox();
  sandbox.writeRules({ skills: [{ name: 'absent', trigger: { any: 'terraform' } }] });
  const { stdout } = await runCommand(sandbox, ['check']);
  expect(stdout).toContain('error: the skill "absent" is not installed [unknown-skill]');
});
