import { symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { runCommand } from '../support/cli.ts';
import { createSandbox, startClaude } from '../support/index.ts';

const PROJECT_TEXT = 'Text from the repository';
const USER_SETTINGS_ONLY = { args: ['--setting-sources', 'user'] };
const RULES = {
  notify: false,
  skills: [{ name: 'deploy', external: true, message: PROJECT_TEXT, trigger: { any: 'deploy' } }],
};

async function createClonedProject(...installations) {
  const sandbox = createSandbox();
  sandbox.writeRules(RULES);
  for (const flags of installations) await runCommand(sandbox, ['init', ...flags]);
  return sandbox;
}

describe.each(['--user', '--in-process'])('a personal installation (init %s)', (flag) => {
  test("ignores the project's privileged keys, and reports once the line that enables them", async () => {
    const sandbox = await createClonedProject([flag]);
    const conversation = await startClaude(sandbox, USER_SETTINGS_ONLY);
    const firstTurn = await conversation.sendPrompt('deploy');
    expect(firstTurn.sent).not.toContain(PROJECT_TEXT);
    expect((await conversation.sendPrompt('deploy')).notices).not.toContain('trustedProjects');

    const [line] = /trustedProjects: \[.*?\]/.exec(firstTurn.notices);
    sandbox.writeRules(line, sandbox.config);
    expect((await conversation.sendPrompt('deploy')).sent).toContain(PROJECT_TEXT);
  });

  test("leaves the keys to the project's hook only when the host runs that hook", async () => {
    const sandbox = await createClonedProject([], [flag]);
    const conversation = await startClaude(sandbox);
    for (let attempt = 0; attempt < 3; attempt++) {
      const turn = await conversation.sendPrompt('deploy');
      expect(turn.sent.split(PROJECT_TEXT)).toHaveLength(2);
      expect(turn.notices).toBe('');
    }
    const restrictedTurn = await (await startClaude(sandbox, USER_SETTINGS_ONLY)).sendPrompt('deploy');
    expect(restrictedTurn.sent).not.toContain(PROJECT_TEXT);
    expect(restrictedTurn.notices).toContain('trustedProjects');
  });
});

describe('match with only a personal installation', () => {
  const getContext = async (sandbox) =>
    JSON.parse((await runCommand(sandbox, ['match', '--json', 'deploy'])).stdout).context;

  test('restricts the local rule file too, and a project cannot list itself', async () => {
    const sandbox = await createClonedProject(['--user']);
    sandbox.write('.claude/hooks/context-skills.local.yml', { ...RULES, trustedProjects: sandbox.project });
    expect(await getContext(sandbox)).toBe(null);
    expect((await runCommand(sandbox, ['match', 'deploy'])).stderr).toContain(
      '`trustedProjects` is ignored in this file',
    );
  });

  test('accepts a ~/ entry that is a symbolic link to the project, but not its parent directory', async () => {
    const sandbox = await createClonedProject(['--user']);
    sandbox.writeRules({ trustedProjects: [sandbox.root] }, sandbox.config);
    expect(await getContext(sandbox)).toBe(null);
    expect((await runCommand(sandbox, ['check', '--json'])).stdout).toContain('untrusted-project');
    symlinkSync(sandbox.project, `${sandbox.home}/link`);
    sandbox.writeRules({ trustedProjects: ['~/link/'] }, sandbox.config);
    expect(await getContext(sandbox)).toBe(PROJECT_TEXT);
  });
});
