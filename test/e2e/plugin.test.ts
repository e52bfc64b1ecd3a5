import { existsSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { describe, expect, test, vi } from 'vitest';
import { runCommand } from '../support/cli.ts';
import { createSandboxWithRules, extractSkillNames, startClaude } from '../support/index.ts';
import { getManagedSettingsSkipReason, UNRELATED_POLICY } from '../support/managed-settings.ts';
import { useSharedConversation } from '../support/shared-conversation.ts';
import { createAgentStep, createBashStep, createSkillStep, createWriteStep } from '../support/steps.ts';

const DEPLOY = { name: 'deploy', trigger: { any: 'deploy' } };
const LINT = { name: 'lint', trigger: { any: 'lint' } };
const DB = { name: 'db', enforce: true, trigger: { files: '*.sql' } };
const skipReason = getManagedSettingsSkipReason();

async function createPluginProject(rules) {
  const sandbox = createSandboxWithRules(rules);
  expect((await runCommand(sandbox, ['init', '--in-process'])).exitCode).toBe(0);
  return sandbox;
}

test('passes `claude plugin validate` and hooks no classic event', async () => {
  const sandbox = await createPluginProject([DEPLOY]);
  const { exitCode, stdout } = sandbox.run('claude', ['plugin', 'validate', `${sandbox.config}/skills/context-skills`]);
  expect(exitCode, stdout).toBe(0);
  expect(stdout).toContain('Validation passed');
  expect(stdout).toContain('hooks: session.start, prompt.submit');
  expect(stdout).not.toContain('classic.');
});

describe.each([
  ['without managed settings', undefined],
  ['with managed settings', UNRELATED_POLICY],
])('%s', (_, managedSettings) => {
  const describeIfSupported = describe.skipIf(managedSettings && skipReason);

  describeIfSupported('in a shared process', () => {
    const shared = useSharedConversation({ managedSettings }, async (sandbox) => {
      for (const name of ['deploy', 'lint', 'db', 'gated']) sandbox.writeSkill(name);
      sandbox.write('.claude/settings.json', { permissions: { ask: ['Edit(restricted.sql)'] } });
      await runCommand(sandbox, ['init', '--in-process']);
    });

    function setRules(skills) {
      shared.sandbox.writeRules({ skills });
      return shared;
    }

    test('after a rewind, selects only the skills that were loaded after its target', async () => {
      const { conversation } = setRules([DEPLOY, LINT]);
      await conversation.sendPrompt('lint', [createSkillStep('lint')]);
      const { promptId } = await conversation.sendPrompt('deploy', [createSkillStep('deploy')]);
      await conversation.rewind(promptId);
      expect(extractSkillNames((await conversation.sendPrompt('lint and deploy')).sent)).toEqual(['deploy']);
    });

    test("enforce denies one batch of a subagent's calls", async () => {
      const { sandbox, conversation } = setRules([DB]);
      const batch = [createWriteStep('a.sql'), createWriteStep('b.sql')];
      await conversation.sendPrompt('go', [createAgentStep('a'), batch, createWriteStep('c.sql')]);
      expect(['a', 'b', 'c'].filter((name) => existsSync(`${sandbox.project}/${name}.sql`))).toEqual(['c']);
    });

    test('a prompt queued into a turn matches, and keeps the keywords of that turn', async () => {
      const gatedRule = { name: 'gated', trigger: { any: 'release', commands: 'echo suite' } };
      const { sandbox, conversation } = setRules([DEPLOY, gatedRule]);
      const script = ['touch started; until [ -e queued ]; do sleep 0.05; done', 'echo suite'].map(createBashStep);
      const turn = conversation.sendPrompt('release', script);
      await vi.waitUntil(() => existsSync(`${sandbox.project}/started`), 20_000);
      conversation.queuePrompt('deploy');
      await setTimeout(500);
      sandbox.write('queued', '');
      expect(extractSkillNames((await turn).sent)).toEqual(['deploy', 'gated']);
    });

    test('does not approve a matching call that lacks permission', async () => {
      const { sandbox, conversation } = setRules([{ ...DB, enforce: false }]);
      const { sent } = await conversation.sendPrompt('go', [createWriteStep('restricted.sql')]);
      expect(extractSkillNames(sent)).toEqual(['db']);
      expect(existsSync(`${sandbox.project}/restricted.sql`)).toBe(false);
    });
  });

  describeIfSupported('in a new process', () => {
    test('compaction unloads a skill that was typed as the first prompt, and applies across a resume', async () => {
      const sandbox = await createPluginProject([DEPLOY]);
      const first = await startClaude(sandbox, { managedSettings });
      await first.sendPrompt('/deploy');
      await first.sendPrompt('/compact');
      expect(extractSkillNames((await first.sendPrompt('deploy', [createSkillStep('deploy')])).sent)).toEqual([
        'deploy',
      ]);
      await first.sendPrompt('/compact');
      await first.end();
      const second = await startClaude(sandbox, {
        args: ['--resume', first.events.at(-1).session_id],
        managedSettings,
      });
      expect(extractSkillNames((await second.sendPrompt('deploy')).sent)).toEqual(['deploy']);
    });

    test.each(['acceptEdits', 'auto'])('enforce denies a call in the permission mode %s', async (mode) => {
      const sandbox = await createPluginProject([DB]);
      const conversation = await startClaude(sandbox, { args: ['--permission-mode', mode], managedSettings });
      const { sent } = await conversation.sendPrompt('go', [createWriteStep('new.sql')]);
      expect(extractSkillNames(sent)).toEqual(['db']);
      expect(sent).not.toContain('Permission to use');
      expect(existsSync(`${sandbox.project}/new.sql`)).toBe(false);
    });
  });
});
