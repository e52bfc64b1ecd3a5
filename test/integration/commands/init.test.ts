import { spawn } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { createHandler } from '../../../src/hosts/claude/install/handler.ts';
import { HOOK_EVENTS } from '../../../src/hosts/claude/install/hook-events.ts';
import {
  listEmptyParts,
  listUnregisteredEvents,
  registerHook,
  unregisterHook,
} from '../../../src/install/matcher-groups.ts';
import { runCommand } from '../../support/cli.ts';
import { createSandbox } from '../../support/index.ts';
import { CLI, NODE_COMPILE_CACHE } from '../../support/sandbox.ts';

const SETTINGS = '.claude/settings.json';
const USER_HOOK_GROUP = { hooks: [{ type: 'command', command: 'echo mine' }] };
const listFiles = (sandbox, directory = sandbox.project) =>
  sandbox.run('sh', ['-c', 'find . -type f ! -path "./.git/*" | sort'], { cwd: directory }).stdout.trim().split('\n');

test('init installs, prints the next step, and is idempotent; uninstall leaves only the rules', async () => {
  const sandbox = createSandbox();
  expect((await runCommand(sandbox, ['init'])).stdout).toContain('context-skills generate');
  expect(JSON.parse(sandbox.read(SETTINGS)).hooks.UserPromptSubmit).toEqual([
    {
      hooks: [
        {
          type: 'command',
          command: 'node',
          args: [expect.stringMatching(/^\$\{CLAUDE_PROJECT_DIR\}\/.claude\/hooks\/context-skills.cjs$/)],
          timeout: 10,
          bash: 'exit 0',
          powershell: 'exit 0',
        },
      ],
    },
  ]);
  expect(sandbox.run('git', ['check-ignore', '.claude/hooks/context-skills.local.yml']).exitCode).toBe(0);
  expect(JSON.parse((await runCommand(sandbox, ['init', '--json'])).stdout).changes).toEqual([]);
  await runCommand(sandbox, ['uninstall']);
  expect(listFiles(sandbox)).toEqual(['./.claude/hooks/context-skills.yml']);
});

test('--dry-run changes nothing', async () => {
  const sandbox = createSandbox();
  expect((await runCommand(sandbox, ['init', '--dry-run'])).stdout).toContain('would create .claude/settings.json');
  expect(fs.existsSync(`${sandbox.project}/.claude`)).toBe(false);
  await runCommand(sandbox, ['init']);
  const installed = listFiles(sandbox);
  expect((await runCommand(sandbox, ['uninstall', '--dry-run'])).stdout).toContain('would remove');
  expect(listFiles(sandbox)).toEqual(installed);
});

test.each([
  '{}',
  '{ "hooks": {} }\n',
  '\ufeff{\r\n\t"z": [1,2],   "hooks": {"UserPromptSubmit": []},\r\n\t"a": 1.0\r\n}',
  JSON.stringify({ model: 'x', hooks: { Stop: [USER_HOOK_GROUP], UserPromptSubmit: [USER_HOOK_GROUP] } }, null, 4),
])('uninstall restores %j byte for byte', async (original) => {
  const sandbox = createSandbox();
  sandbox.write(SETTINGS, original);
  sandbox.write('.claude/hooks/.gitignore', 'mine');
  for (const runtime of ['node', 'bun']) await runCommand(sandbox, ['init', '--runtime', runtime]);
  expect(JSON.parse(sandbox.read(SETTINGS).trim()).hooks.UserPromptSubmit.at(-1).hooks[0].command).toBe('bun');
  await runCommand(sandbox, ['uninstall']);
  expect([sandbox.read(SETTINGS), sandbox.read('.claude/hooks/.gitignore')]).toEqual([original, 'mine']);
});

test('property: uninstall undoes init, and init keeps the layout', async () => {
  const events = fc.dictionary(
    fc.constantFrom('UserPromptSubmit', 'PreToolUse', 'Stop'),
    fc.array(fc.constant(USER_HOOK_GROUP), { maxLength: 2 }),
  );
  const settings = fc.record({ before: fc.jsonValue(), hooks: events, after: fc.string() }, { requiredKeys: [] });
  await fc.assert(
    fc.property(
      settings,
      fc.constantFrom('', '  ', '    ', '\t'),
      fc.constantFrom('\n', '\r\n'),
      (value, indent, eol) => {
        const format = (json) => JSON.stringify(json, null, indent).replaceAll('\n', eol);
        const original = format(value);
        const installed = registerHook(original, HOOK_EVENTS, false, () => createHandler('node', '/a "b"'));
        expect(listUnregisteredEvents(JSON.parse(installed), HOOK_EVENTS.matchers)).toEqual([]);
        // Prettier's layout for `args` is one line.
        const expected = format(JSON.parse(installed)).replace(/("args": \[)\s+(.*)\s+\]/g, '$1$2]');
        if (original !== '{}') expect(installed).toBe(expected);
        expect(unregisterHook(installed, HOOK_EVENTS, listEmptyParts(value, HOOK_EVENTS))).toBe(original);
      },
    ),
    { seed: 1, numRuns: 300 },
  );
});

test('init upgrades an earlier installation, and keeps its runtime and its neighbors', async () => {
  const sandbox = createSandbox();
  const earlier = { type: 'command', command: 'bun', args: ['.claude/hooks/context-skills.cjs'] };
  sandbox.write(SETTINGS, { hooks: { UserPromptSubmit: [{ hooks: [earlier, ...USER_HOOK_GROUP.hooks] }] } });
  sandbox.write('.claude/hooks/context-skills.cjs', '// context-skills bundle 0.0.1.\n*/');
  await runCommand(sandbox, ['init']);
  expect(JSON.parse(sandbox.read(SETTINGS)).hooks.UserPromptSubmit).toMatchObject([
    USER_HOOK_GROUP,
    { hooks: [{ command: 'bun' }] },
  ]);
  expect(await runCommand(sandbox, ['check'])).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining('No problems'),
  });
});

test('a conflicting file is backed up and restored; the old hook is reported', async () => {
  const sandbox = createSandbox();
  const schema = sandbox.write('.claude/hooks/context-skills-schema.json', '{"mine": true}');
  sandbox.write('.claude/hooks/context-skills.yaml', '# mine');
  sandbox.write(SETTINGS, {
    hooks: {
      UserPromptSubmit: [
        { hooks: [{ type: 'command', command: 'bun .claude/hooks/dynamic-context-skill-loader.ts' }] },
      ],
    },
  });
  expect((await runCommand(sandbox, ['init'])).stdout).toMatch(
    /\(not generated by context-skills\) to .*schema.json.before-init.*dynamic-context-skill-loader is still registered/s,
  );
  expect([
    sandbox.read(`${schema}.before-init`),
    fs.existsSync(`${sandbox.project}/.claude/hooks/context-skills.yml`),
  ]).toEqual(['{"mine": true}', false]);
  for (const _ of [1, 2]) await runCommand(sandbox, ['uninstall']);
  expect(sandbox.read(schema)).toBe('{"mine": true}');
});

test('a local rule file stays ignored after uninstall', async () => {
  const sandbox = createSandbox();
  await runCommand(sandbox, ['init']);
  const local = sandbox.write('.claude/hooks/context-skills.local.yml', '');
  await runCommand(sandbox, ['uninstall']);
  expect(sandbox.run('git', ['check-ignore', local]).exitCode).toBe(0);
});

test('a linked settings file is followed, and keeps its mode', async () => {
  const sandbox = createSandbox();
  const target = sandbox.write(`${sandbox.root}/dotfiles/settings.json`, '{"a": 1}');
  fs.chmodSync(target, 0o600);
  fs.mkdirSync(`${sandbox.project}/.claude`);
  fs.symlinkSync(target, `${sandbox.project}/${SETTINGS}`);
  await runCommand(sandbox, ['init']);
  expect([sandbox.read(target).includes('context-skills'), fs.statSync(target).mode & 0o777]).toEqual([true, 0o600]);
  expect(fs.lstatSync(`${sandbox.project}/${SETTINGS}`).isSymbolicLink()).toBe(true);
});

test.each([
  ['{\n  "a": 1,\n}', ':3:1: not valid JSON (a trailing comma)'],
  ['{ // note\n}', 'comment'],
  ['{\n　"a": 1}', 'full-width'],
  ['[]', 'not a JSON object'],
  ['{"hooks": []}', '"hooks" is not an object'],
  ['{"hooks": {"UserPromptSubmit": {}}}', 'is not a list'],
  ['{"hooks": {}, "hooks": {}}', 'appears twice'],
  [Buffer.from('{"a": "caf\xe9"}', 'latin1'), 'not UTF-8'],
])('settings that cannot be edited stay untouched: %s', async (content, cause) => {
  const sandbox = createSandbox();
  const path = sandbox.write(SETTINGS, content);
  for (const command of ['init', 'uninstall'])
    expect(await runCommand(sandbox, [command])).toMatchObject({ exitCode: 1, stderr: expect.stringContaining(cause) });
  expect([listFiles(sandbox), fs.readFileSync(path)]).toEqual([[`./${SETTINGS}`], Buffer.from(content)]);
});

test('the plugin and the personal hook replace each other, and uninstall --user removes either', async () => {
  const sandbox = createSandbox();
  const getInstalledPaths = () =>
    ['settings.json', 'hooks/context-skills.cjs', 'skills/context-skills'].map((path) =>
      fs.existsSync(`${sandbox.config}/${path}`),
    );
  for (const [args, expected] of [
    ['init --user', [true, true, false]],
    ['init --in-process', [false, false, true]],
    ['init --user', [true, true, false]],
    ['uninstall --user', [false, false, false]],
    ['init --in-process', [false, false, true]],
    ['uninstall --user', [false, false, false]],
  ]) {
    expect([(await runCommand(sandbox, args.split(' '))).exitCode, getInstalledPaths()]).toEqual([0, expected]);
  }
  expect(listFiles(sandbox)).toEqual(['']);
});

test("init --in-process refuses an old Claude Code, and a directory that is the user's", async () => {
  const sandbox = createSandbox();
  sandbox.writeSkill('context-skills', undefined, sandbox.config);
  expect(await runCommand(sandbox, ['init', '--in-process'])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('was not generated by context-skills'),
  });
  fs.rmSync(`${sandbox.bin}/claude`);
  fs.chmodSync(sandbox.write(`${sandbox.bin}/claude`, '#!/bin/sh\necho "2.1.99 (Claude Code)"'), 0o755);
  expect(await runCommand(sandbox, ['init', '--in-process'])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('2.1.99 is too old'),
  });
});

test('init killed before any one of its writes leaves the settings intact, and can be run again', async () => {
  const original = JSON.stringify({ hooks: { Stop: [USER_HOOK_GROUP] } });
  const preloadSource = `const fs = require('node:fs'); let remainingCalls = process.env.STEPS;
    for (const name of ['writeSync', 'fsyncSync', 'renameSync']) {
      const originalFunction = fs[name];
      fs[name] = (...args) => (remainingCalls-- > 0 ? originalFunction(...args) : process.kill(process.pid, 'SIGKILL'));
    }`;
  let steps = 0;
  for (let signal = 'SIGKILL'; signal; steps++) {
    const sandbox = createSandbox();
    sandbox.write(SETTINGS, original);
    const args = ['--require', sandbox.write(`${sandbox.root}/kill.cjs`, preloadSource), CLI, 'init'];
    [, signal] = await once(
      spawn(process.execPath, args, {
        cwd: sandbox.project,
        env: { ...sandbox.env, NODE_COMPILE_CACHE, STEPS: `${steps}` },
      }),
      'close',
    );
    const settingsAfterKill = sandbox.read(SETTINGS);
    expect((await runCommand(sandbox, ['init'])).exitCode).toBe(0);
    expect([original, sandbox.read(SETTINGS)]).toContain(settingsAfterKill);
  }
  expect(steps).toBeGreaterThan(10);
});

test("a runtime, a compound command and a local entry of the user's are never lost", async () => {
  const sandbox = createSandbox();
  const createSettings = (handler) => ({ hooks: { UserPromptSubmit: [{ hooks: [{ type: 'command', ...handler }] }] } });
  const getRegisteredCommands = () =>
    JSON.parse(sandbox.read(SETTINGS)).hooks.UserPromptSubmit.flatMap(({ hooks }) =>
      hooks.map(({ command }) => command),
    );
  for (const command of ['/opt/node/bin/node', './audit.sh; node .claude/hooks/context-skills.cjs']) {
    sandbox.write(
      SETTINGS,
      createSettings(command.includes(';') ? { command } : { command, args: ['.claude/hooks/context-skills.cjs'] }),
    );
    await runCommand(sandbox, ['init']);
    expect(getRegisteredCommands()).toEqual([command]);
  }
  expect(await runCommand(sandbox, ['uninstall'])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('settings.json runs the hook'),
  });
  fs.renameSync(`${sandbox.project}/${SETTINGS}`, `${sandbox.project}/.claude/settings.local.json`);
  expect(await runCommand(sandbox, ['uninstall'])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('settings.local.json runs the hook'),
  });
});

test('in a linked home directory, init makes a personal install', async () => {
  const sandbox = createSandbox();
  fs.symlinkSync(sandbox.home, `${sandbox.root}/link`);
  await runCommand(sandbox, ['init'], {
    cwd: sandbox.home,
    env: { HOME: `${sandbox.root}/link`, CLAUDE_CONFIG_DIR: undefined },
  });
  expect(sandbox.read(`${sandbox.config}/settings.json`)).not.toContain('CLAUDE_PROJECT_DIR');
});

test('below a home directory that is a repository, init installs for this directory alone', async () => {
  const sandbox = createSandbox();
  const cwd = sandbox.write(`${sandbox.home}/work/a`, '').slice(0, -2);
  sandbox.run('git', ['init', '-q'], { cwd: sandbox.home });
  await runCommand(sandbox, ['init'], { cwd });
  expect([cwd, sandbox.home].map((directory) => fs.existsSync(`${directory}/${SETTINGS}`))).toEqual([true, false]);
  expect((await runCommand(sandbox, ['check'], { cwd })).stdout).toContain('No problems');
});

test("init keeps the user's edits to our entry, but not one that stops it", async () => {
  const sandbox = createSandbox();
  await runCommand(sandbox, ['init']);
  const edited = sandbox.read(SETTINGS).replace('"timeout": 10', '"timeout": 30, "statusMessage": "skills"');
  sandbox.write(SETTINGS, edited);
  await runCommand(sandbox, ['init']);
  expect(sandbox.read(SETTINGS)).toBe(edited);
  sandbox.write(SETTINGS, edited.replace('"timeout": 30', '"timeout": 30, "async": true'));
  await runCommand(sandbox, ['init']);
  expect(JSON.parse(sandbox.read(SETTINGS))).toEqual(JSON.parse(edited));
});

test('a linked .gitignore cannot make init write elsewhere', async () => {
  const sandbox = createSandbox();
  const target = sandbox.write(`${sandbox.home}/.profile`, 'mine');
  fs.mkdirSync(`${sandbox.project}/.claude/hooks`, { recursive: true });
  fs.symlinkSync(target, `${sandbox.project}/.claude/hooks/.gitignore`);
  expect([(await runCommand(sandbox, ['init'])).exitCode, sandbox.read(target)]).toEqual([1, 'mine']);
});
