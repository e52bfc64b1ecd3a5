import { execFile } from 'node:child_process';
import { cpSync, readdirSync, symlinkSync } from 'node:fs';
import { dirname } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { createSandbox, extractSkillNames, startClaude } from '../support/index.ts';
import { CHECKOUT } from '../support/sandbox.ts';
import { startScriptedApi } from '../support/scripted-api.ts';

/** A project outside the checkout that has installed the packed package. */
function createProjectWithPackage() {
  const sandbox = createSandbox('my プロジェクト');
  const env = { PATH: `${sandbox.bin}:${dirname(process.execPath)}:${process.env.PATH}` };
  // A copy without scripts, since packing would rebuild dist under the other tests.
  const { scripts, ...manifest } = JSON.parse(sandbox.read(`${CHECKOUT}package.json`));
  for (const path of manifest.files) cpSync(CHECKOUT + path, `${sandbox.root}/source/${path}`, { recursive: true });
  sandbox.write(`${sandbox.root}/source/package.json`, manifest);
  const tarball = sandbox.run('npm', ['pack', '--silent'], { cwd: `${sandbox.root}/source`, env }).stdout.trim();
  sandbox.write('package.json', { type: 'module' });
  expect(sandbox.run('npm', ['install', '--offline', `../source/${tarball}`], { env }).exitCode).toBe(0);
  cpSync(`${sandbox.project}/node_modules/context-skills/config/example`, sandbox.project, { recursive: true });
  return sandbox;
}

test('the package installs with no dependencies, and its hook works in Claude Code', async () => {
  const sandbox = createProjectWithPackage();
  expect(readdirSync(`${sandbox.project}/node_modules`).filter((name) => !name.startsWith('.'))).toEqual([
    'context-skills',
  ]);
  for (const command of ['init', 'test', 'check'])
    expect(sandbox.run('node_modules/.bin/context-skills', [command]).exitCode).toBe(0);
  expect(sandbox.read('.claude/hooks/context-skills.cjs')).toMatch(
    /== cc-hooks-ts .*== picomatch .*== valibot .*== yaml /s,
  );
  expect(
    extractSkillNames((await (await startClaude(sandbox)).sendPrompt('Gitでプルリクまでよろしく！')).sent),
  ).toEqual(['git-workflow']);
});

test('the SDK example type-checks and runs', async () => {
  const sandbox = createProjectWithPackage();
  for (const scope of ['@anthropic-ai', '@types'])
    symlinkSync(`${CHECKOUT}node_modules/${scope}`, `${sandbox.project}/node_modules/${scope}`);
  sandbox.write(
    'invalid.ts',
    "import { withSkillTriggers } from 'context-skills/sdk';\n// @ts-expect-error\nwithSkillTriggers({}, { skills: [{ nmae: 'a' }] });",
  );
  const flags = '--noEmit --strict --allowJs --skipLibCheck --module nodenext --types node agent.mjs invalid.ts'.split(
    ' ',
  );
  expect(sandbox.run(`${CHECKOUT}node_modules/.bin/tsc`, flags)).toMatchObject({ exitCode: 0, stdout: '' });

  const api = await startScriptedApi();
  onTestFinished(api.close);
  const env = { ...sandbox.env, ANTHROPIC_BASE_URL: api.url, ANTHROPIC_API_KEY: 'dummy' };
  const { stdout } = await promisify(execFile)(process.execPath, ['agent.mjs'], { cwd: sandbox.project, env });
  expect(stdout).toMatch(/careful-review \(keywords: review\)\ndone\n$/);
  expect(JSON.stringify(api.requests)).toContain('skill=\\"careful-review\\"');
});
