import * as fs from 'node:fs';
import js from '@eslint/js';
import { expect, test } from 'vitest';
import { runCommand } from '../../support/cli.ts';
import { createSandbox } from '../../support/index.ts';
import { CHECKOUT } from '../../support/sandbox.ts';

const HOOK_PATH = '.claude/hooks/context-skills.cjs';

async function createInstalledProject() {
  const sandbox = createSandbox();
  expect((await runCommand(sandbox, ['init'])).exitCode).toBe(0);
  return sandbox;
}

function runTool(sandbox, commandLine) {
  const [name, ...args] = commandLine.split(' ');
  const { exitCode, stdout, stderr } = sandbox.run(`${CHECKOUT}/node_modules/.bin/${name}`, args);
  return { exitCode, output: stdout + stderr };
}

async function getPlannedChanges(sandbox) {
  return JSON.parse((await runCommand(sandbox, ['init', '--json', '--dry-run'])).stdout).changes;
}

test.each([
  'prettier --check .',
  'biome lint --error-on-warnings .',
  // Biome indents JSON with tabs by default and Prettier with spaces, so no JSON file can pass both.
  'biome check --error-on-warnings --indent-style=space .',
  `biome check --error-on-warnings ${HOOK_PATH}`,
])('the installed files pass `%s`', async (commandLine) => {
  const { exitCode, output } = runTool(await createInstalledProject(), commandLine);
  expect(exitCode, output).toBe(0);
});

test.each([
  ['no', {}],
  ['the recommended', js.configs.recommended],
])('the hook passes ESLint with %s rules', async (_, configuration) => {
  const sandbox = await createInstalledProject();
  sandbox.write('eslint.config.cjs', `module.exports = ${JSON.stringify([configuration])};`);
  expect(runTool(sandbox, `eslint --max-warnings 0 ${HOOK_PATH}`)).toEqual({ exitCode: 0, output: '' });
});

test('each installed file has no trailing whitespace and ends with one line feed', async () => {
  const sandbox = await createInstalledProject();
  const paths = sandbox.run('git', ['ls-files', '--others']).stdout.trim().split('\n');
  expect(paths).toContain(HOOK_PATH);
  expect(paths.filter((path) => /[ \t]$/m.test(sandbox.read(path)) || !/\S\n$/.test(sandbox.read(path)))).toEqual([]);
});

test.each(['prettier --write --use-tabs --single-quote --end-of-line crlf .', 'biome check --write --unsafe .'])(
  'the installation is still current after `%s`',
  async (commandLine) => {
    const sandbox = await createInstalledProject();
    runTool(sandbox, commandLine);
    expect(sandbox.read('.claude/hooks/context-skills-schema.json')).toContain('\t');
    expect(await getPlannedChanges(sandbox)).toEqual([]);
    expect((await runCommand(sandbox, ['check'])).stdout).toContain('No problems');
  },
);

test("the other hosts' settings pass Prettier", async () => {
  const sandbox = await createInstalledProject();
  await runCommand(sandbox, ['init', '--host', 'codex', '--host', 'copilot', '--host', 'gemini']);
  const { exitCode, output } = runTool(sandbox, 'prettier --check .codex .github .gemini');
  expect(exitCode, output).toBe(0);
});

test('git marks the hook linguist-generated', async () => {
  const { stdout } = (await createInstalledProject()).run('git', ['check-attr', 'linguist-generated', HOOK_PATH]);
  expect(stdout).toBe(`${HOOK_PATH}: linguist-generated: set\n`);
});

test.each([
  ['Shift JIS', Buffer.from('# \x93\xfa\x96\x7b\r\n*.log', 'latin1')],
  ['UTF-8 with a BOM', Buffer.from('\ufeff# 日本\n')],
  ['UTF-16', Buffer.from('\ufeff*.log\r\n', 'utf16le')],
])('init and uninstall preserve the bytes of git files in %s', async (_, original) => {
  const sandbox = createSandbox();
  const paths = ['.gitignore', '.gitattributes'].map((name) => sandbox.write(`.claude/hooks/${name}`, original));
  await runCommand(sandbox, ['init']);
  for (const path of paths) expect(fs.readFileSync(path).includes(original.subarray(3))).toBe(true);
  expect(sandbox.run('git', ['check-ignore', '.claude/hooks/context-skills.local.yml']).exitCode).toBe(0);
  expect(await getPlannedChanges(sandbox)).toEqual([]);
  await runCommand(sandbox, ['uninstall']);
  for (const path of paths) expect(fs.readFileSync(path)).toEqual(original);
});

test('init replaces a newer hook only with --allow-downgrade', async () => {
  const sandbox = await createInstalledProject();
  const current = sandbox.read(HOOK_PATH);
  const newer = current.replace(/bundle \d+\.\d+/, 'bundle 10.0');
  sandbox.write(HOOK_PATH, newer);
  expect(await runCommand(sandbox, ['init'])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('--allow-downgrade'),
  });
  expect((await runCommand(sandbox, ['check'])).stdout).toContain('upgrade the context-skills package');
  expect(sandbox.read(HOOK_PATH) === newer).toBe(true);
  expect((await runCommand(sandbox, ['init', '--allow-downgrade'])).exitCode).toBe(0);
  expect(sandbox.read(HOOK_PATH) === current).toBe(true);
});
