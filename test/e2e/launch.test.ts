import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { runCommand } from '../support/cli.ts';
import { createSandbox, extractSkillNames, startClaude } from '../support/index.ts';

function createProject(name?) {
  const sandbox = createSandbox(name);
  sandbox.writeRules({ skills: [{ name: 'deploy', trigger: { any: 'deploy' } }] });
  sandbox.writeSkill('deploy');
  sandbox.write('web/a.ts', '');
  return sandbox;
}

const getSelectedNames = async (sandbox, setup?) =>
  extractSkillNames((await (await startClaude(sandbox, setup)).sendPrompt('deploy')).sent);

test.each(['node', 'bun'])('runs on %s in a path with spaces, $, quotes and Japanese', async (runtime) => {
  const sandbox = createProject(`my $HOME "プロジェクト" it's \`x\``);
  await runCommand(sandbox, ['init', '--runtime', runtime]);
  expect(await getSelectedNames(sandbox)).toEqual(['deploy']);
});

test("Bun ignores the project's bunfig.toml and .env", async () => {
  const sandbox = createProject();
  sandbox.write('bunfig.toml', 'preload = ["./preload.js"]');
  sandbox.write('preload.js', `require('node:fs').writeFileSync(${JSON.stringify(`${sandbox.root}/ran`)}, '')`);
  sandbox.write('.env', 'CONTEXT_SKILLS=off');
  await runCommand(sandbox, ['init', '--user', '--runtime', 'bun']);
  expect([await getSelectedNames(sandbox), existsSync(`${sandbox.root}/ran`)]).toEqual([['deploy'], false]);
});

test.each(['--user', '--in-process'])(
  "in a subdirectory the project's hook does not load, but that of init %s does",
  async (flag) => {
    const sandbox = createProject();
    const cwd = `${sandbox.project}/web`;
    expect((await runCommand(sandbox, ['init'], { cwd })).stdout).toContain('init --user');
    expect(await getSelectedNames(sandbox, { cwd })).toEqual([]);
    await runCommand(sandbox, ['init', flag]);
    expect(await getSelectedNames(sandbox, { cwd })).toEqual(['deploy']);
  },
);

test('runs in a git worktree', async () => {
  const sandbox = createProject();
  await runCommand(sandbox, ['init']);
  sandbox.run('sh', [
    '-c',
    'git add . && git -c user.name=a -c user.email=a@example.com commit -m a && git worktree add ../other',
  ]);
  expect(await getSelectedNames(sandbox, { cwd: `${sandbox.root}/other` })).toEqual(['deploy']);
});

test('reports an unusable state directory once', async () => {
  const sandbox = createProject();
  sandbox.write(`${sandbox.tmp}/context-skills-${process.getuid()}`, '');
  await runCommand(sandbox, ['init']);
  const conversation = await startClaude(sandbox);
  expect((await conversation.sendPrompt('deploy')).notices).toContain('cannot write conversation state');
  await expect
    .poll(
      () => sandbox.run('grep', ['-rl', 'cannot write conversation state', `${sandbox.config}/projects`]).exitCode,
      {
        timeout: 10_000,
      },
    )
    .toBe(0);
  expect((await conversation.sendPrompt('deploy')).notices).toMatch(/^[^\n]*\(keywords: deploy\)$/);
});
