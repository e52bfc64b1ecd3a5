import { existsSync, rmSync, symlinkSync, utimesSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { withSkillTriggers } from '../../dist/sdk.js';
import { runCommand } from '../support/cli.ts';
import { createSandboxWithRules, extractSkillNames, startClaude } from '../support/index.ts';
import { getManagedSettingsSkipReason, UNRELATED_POLICY } from '../support/managed-settings.ts';
import { installPlugins } from '../support/plugins.ts';
import { useSharedConversation } from '../support/shared-conversation.ts';
import { createAgentStep, createBashStep, createReadStep, createSkillStep, createWriteStep } from '../support/steps.ts';

const GIT = { name: 'git-workflow', trigger: { required: 'git', any: ['add', 'commit', 'プルリク'] } };
const DEPLOY = { name: 'deploy', trigger: { any: 'deploy' } };
const SPECS = { name: 'specs', trigger: [{ files: '**/*.spec.ts' }, { commands: 'echo suite' }] };
const skipReason = getManagedSettingsSkipReason();

/** Sends each of `turns`, a prompt or a `[prompt, script]` pair, and returns the selected skills of each. */
async function getNamesPerTurn(conversation, ...turns) {
  const names = [];
  for (const turn of turns) {
    const [prompt, script] = Array.isArray(turn) ? turn : [turn];
    names.push(extractSkillNames((await conversation.sendPrompt(prompt, script)).sent).join());
  }
  return names;
}

function writeSkills(sandbox) {
  for (const name of ['git-workflow', 'deploy', 'specs', 'db']) sandbox.writeSkill(name);
  sandbox.writeSkill('manual', 'disable-model-invocation: true');
  sandbox.writeSkill('forked', 'description: Deploys.\ncontext: fork');
  sandbox.writeSkill('pdf-forms', 'description: Fill in PDF forms, and extract text and tables from PDF documents.');
  sandbox.writeSkill('target', undefined, `${sandbox.root}/dotfiles`);
  sandbox.writeSkill('unused', undefined, sandbox.config);
  symlinkSync(`${sandbox.root}/dotfiles/skills/target`, `${sandbox.config}/skills/linked`);
  installPlugins(sandbox, ['on', 'off']);
  sandbox.run('claude', ['plugin', 'disable', 'off@market']);
}

describe.each([
  ['command hook', [], undefined],
  ['plugin', ['--in-process'], undefined],
  ['plugin with managed settings', ['--in-process'], UNRELATED_POLICY],
  ['Agent SDK', undefined, undefined],
])('%s', (_, initFlags, managedSettings) => {
  const setup = { managedSettings, sdk: initFlags ? undefined : withSkillTriggers };
  const describeIfSupported = describe.skipIf(managedSettings && skipReason);

  async function installHook(sandbox) {
    if (initFlags) expect((await runCommand(sandbox, ['init', ...initFlags])).exitCode).toBe(0);
  }

  describeIfSupported('in a shared process', () => {
    const shared = useSharedConversation(setup, async (sandbox) => {
      writeSkills(sandbox);
      await installHook(sandbox);
    });

    /** Replaces the rule files of all layers. */
    function setRules(skills, personalOptions = {}) {
      const { sandbox } = shared;
      sandbox.writeRules({ skills });
      sandbox.writeRules({ ...personalOptions, skills: [] }, sandbox.config);
      rmSync(`${sandbox.project}/.claude/hooks/context-skills.local.yml`, { force: true });
      return shared;
    }

    test('a keyword match adds the standard context and one notice', async () => {
      const { conversation } = setRules([GIT]);
      const unmatchedTurn = await conversation.sendPrompt('Add a check digit to the address form');
      expect(unmatchedTurn.sent).not.toContain('hook additional context');
      expect(unmatchedTurn.notices).toBe('');
      const { sent, notices } = await conversation.sendPrompt('Git でプルリクまでよろしく！');
      expect(sent).toContain(
        ' hook additional context: The user has set up rules for when to use their skills, and this ' +
          'request matches one (keywords: git, プルリク). Before starting, invoke the Skill tool with ' +
          'skill="git-workflow", unless it clearly does not apply.',
      );
      expect(notices).toMatch(/^.*git-workflow \(keywords: git, プルリク\)$/);
    });

    test('selects an ignored skill at most three consecutive times', async () => {
      const names = await getNamesPerTurn(setRules([DEPLOY]).conversation, 'deploy', 'deploy', 'deploy', 'deploy');
      expect(names).toEqual(['deploy', 'deploy', 'deploy', '']);
    });

    test.each(['/compact', '/clear'])('skips a loaded skill until %s', async (command) => {
      const { conversation } = setRules([DEPLOY]);
      const names = await getNamesPerTurn(conversation, ['deploy', [createSkillStep('deploy')]], 'deploy again');
      expect(names).toEqual(['deploy', '']);
      await conversation.sendPrompt(command);
      expect(await getNamesPerTurn(conversation, 'deploy')).toEqual(['deploy']);
    });

    test('a typed /name counts as loaded', async () => {
      const { conversation } = setRules([DEPLOY, GIT]);
      expect(await getNamesPerTurn(conversation, '/deploy now', 'git commit, then deploy')).toEqual([
        '',
        'git-workflow',
      ]);
    });

    test('skips manual-only and missing skills, and reports each once', async () => {
      const rules = ['manual', 'missing', 'deploy'].map((name) => ({ ...DEPLOY, name }));
      const { conversation } = setRules(rules, { notify: false });
      const { sent, notices } = await conversation.sendPrompt('deploy');
      expect(extractSkillNames(sent)).toEqual(['deploy']);
      expect(notices).toMatch(/"manual" is manual-only.*"missing" is not installed/s);
      expect((await conversation.sendPrompt('deploy')).notices).toBe('');
    });

    test("selects a symlinked personal skill and a plugin's skill, but not a disabled plugin's", async () => {
      const { conversation } = setRules(['linked', 'on:ship', 'off:ship'].map((name) => ({ ...DEPLOY, name })));
      const { sent } = await conversation.sendPrompt('deploy', [['linked', 'on:ship'].map(createSkillStep)]);
      expect(extractSkillNames(sent)).toEqual(['linked', 'on:ship']);
      expect(sent).toMatch(/Launching skill: linked.*Launching skill: on:ship/s);
    });

    test('a file trigger and a command trigger each fire once', async () => {
      const { sandbox, conversation } = setRules([SPECS]);
      const names = await getNamesPerTurn(
        conversation,
        ['one', [[createReadStep(sandbox.write('a.ts', 'a')), createBashStep('echo other')]]],
        ['two', [createReadStep(sandbox.write('e2e/a.spec.ts', 'a'))]],
        ['three', [createBashStep('true && echo suite')]],
        ['four', [createBashStep('echo suite')]],
      );
      expect(names).toEqual(['', 'specs', 'specs', '']);
    });

    test('enforce denies one batch, and allows the retry', async () => {
      const { sandbox, conversation } = setRules([{ ...SPECS, enforce: true }]);
      const createStep = (name, content) => createWriteStep(`${sandbox.project}/batch/${name}`, content);
      const batch = ['a.spec.ts', 'plain.ts', 'b.spec.ts'].map((name) => createStep(name, 'first'));
      const { sent } = await conversation.sendPrompt('finish the feature', [batch, createStep('a.spec.ts', 'second')]);
      expect(extractSkillNames(sent)).toEqual(['specs', 'specs']);
      expect(sandbox.read('batch/a.spec.ts')).toBe('second');
      expect(sandbox.read('batch/plain.ts')).toBe('first');
      expect(existsSync(`${sandbox.project}/batch/b.spec.ts`)).toBe(false);
    });

    test('enforce resolves paths after a cd, ignores an invalid call, and returns the standard reason', async () => {
      const { sandbox, conversation } = setRules([{ name: 'db', enforce: true, trigger: { files: 'db/**' } }]);
      sandbox.write('db/old.sql', '');
      const input = { file_path: `${sandbox.project}/db/none.sql`, old_string: 'a', new_string: 'b' };
      const script = [
        { tool: 'Edit', input },
        createBashStep('cd db'),
        createWriteStep('new.sql'),
        createBashStep('cd ..'),
      ];
      const { sent } = await conversation.sendPrompt('go', script);
      expect(extractSkillNames(sent)).toEqual(['db']);
      expect(existsSync(`${sandbox.project}/db/new.sql`)).toBe(false);
      expect(sent).toContain(
        'this tool call matches one (files: db/**). Before going on, invoke the Skill tool with skill="db", unless it ' +
          'clearly does not apply.\nThis call was not run. Repeat it afterwards; it will not be denied again for this.',
      );
    });

    test.each([
      ['the Skill tool', ['deploy', [createSkillStep('forked')]], 'forked'],
      ['a typed /name', '/forked now', ''],
    ])('selects a skill again after %s ran it in a fork', async (_, firstTurn, expected) => {
      const { conversation } = setRules([{ ...DEPLOY, name: 'forked' }]);
      expect(await getNamesPerTurn(conversation, firstTurn, 'deploy')).toEqual([expected, 'forked']);
    });

    test('a subagent gets a hint although the main agent has loaded the skill', async () => {
      const { sandbox, conversation } = setRules([SPECS]);
      const readStep = createReadStep(sandbox.write('a.spec.ts', 'a'));
      const names = await getNamesPerTurn(
        conversation,
        ['one', [createSkillStep('specs'), readStep]],
        ['two', [createAgentStep('look'), readStep]],
      );
      expect(names).toEqual(['', 'specs']);
    });

    test('an edited rule file applies from the next prompt, and an invalid one does not block the prompt', async () => {
      const { sandbox, conversation } = setRules([DEPLOY]);
      expect(await getNamesPerTurn(conversation, 'launch')).toEqual(['']);
      sandbox.writeRules({ skills: [{ ...DEPLOY, trigger: { any: 'launch' } }] });
      expect(await getNamesPerTurn(conversation, 'launch')).toEqual(['deploy']);
      sandbox.writeRules('skills: [');
      expect(await conversation.sendPrompt('still here')).toMatchObject({
        sent: expect.stringContaining('still here'),
        notices: expect.stringContaining(' YAML'),
      });
    });

    test('detects an edit of the same size and mtime, and a new rule file', async () => {
      const { sandbox, conversation } = setRules([]);
      const createRuleFile = (any) => ({ skills: [{ ...DEPLOY, trigger: { any } }] });
      const writeWithFixedMtime = (any) => utimesSync(sandbox.writeRules(createRuleFile(any)), 1e9, 1e9);
      writeWithFixedMtime('launch');
      expect(await getNamesPerTurn(conversation, 'rollit')).toEqual(['']);
      writeWithFixedMtime('rollit');
      expect(await getNamesPerTurn(conversation, 'launch', 'rollit', '/clear')).toEqual(['', 'deploy', '']);
      sandbox.write('.claude/hooks/context-skills.local.yml', createRuleFile('ship'));
      expect(await getNamesPerTurn(conversation, 'ship')).toEqual(['deploy']);
    });

    test('auto suggests a skill that has no rule', async () => {
      const { sandbox, conversation } = setRules([]);
      sandbox.writeRules({ auto: true });
      const prompts = ['thanks, that is all', 'Extract the tables from this PDF document and fill in the PDF form'];
      expect(await getNamesPerTurn(conversation, ...prompts)).toEqual(['', 'pdf-forms']);
    });

    // This test ends the shared process, so it must be the last.
    test('skips a loaded skill in a resumed conversation', async () => {
      const { sandbox, conversation } = setRules([DEPLOY, GIT]);
      await conversation.sendPrompt('deploy', [createSkillStep('deploy')]);
      await conversation.end();
      const resume = conversation.events.at(-1).session_id;
      const sdk = setup.sdk && ((options) => withSkillTriggers({ ...options, resume }));
      const resumedConversation = await startClaude(sandbox, { ...setup, args: ['--resume', resume], sdk });
      expect(await getNamesPerTurn(resumedConversation, 'git commit, then deploy')).toEqual(['git-workflow']);
    });
  });

  describeIfSupported('in a new process', () => {
    test('CONTEXT_SKILLS=off disables the hook', async () => {
      const sandbox = createSandboxWithRules([DEPLOY]);
      await installHook(sandbox);
      const conversation = await startClaude(sandbox, { ...setup, env: { CONTEXT_SKILLS: 'off' } });
      expect(await getNamesPerTurn(conversation, 'deploy')).toEqual(['']);
    });

    test('a second installation does not duplicate the context or the notices', async () => {
      const sandbox = createSandboxWithRules([DEPLOY, SPECS]);
      await runCommand(sandbox, initFlags?.length === 0 ? ['init', '--user'] : ['init']);
      await installHook(sandbox);
      const conversation = await startClaude(sandbox, setup);
      const { sent, notices } = await conversation.sendPrompt('deploy', [createBashStep('echo suite')]);
      expect(extractSkillNames(sent)).toEqual(['deploy', 'specs']);
      expect(notices.split('\n')).toHaveLength(2);
    });
  });
});
