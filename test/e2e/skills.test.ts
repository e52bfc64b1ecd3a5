import { symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { runCommand } from '../support/cli.ts';
import { createConversation } from '../support/engine.ts';
import { addWorktree, createSandbox, startClaude } from '../support/index.ts';
import { installPlugins } from '../support/plugins.ts';
import { readHostListing } from '../support/skill-listing.ts';

const MANUAL = 'disable-model-invocation: true';

/** Every kind of skill, seen from a subdirectory. */
function createSkillVariants() {
  const sandbox = createSandbox();
  const cwd = `${sandbox.project}/web`;
  const addSkill = (name, frontmatter) => sandbox.writeSkill(name, frontmatter, 'web/.claude');
  sandbox.writeSkill('parent');
  sandbox.writeSkill('clash', MANUAL);
  addSkill('clash');
  addSkill('shadowed');
  sandbox.writeSkill('shadowed', MANUAL, sandbox.config);
  sandbox.writeSkill('personal', undefined, sandbox.config);
  addSkill('personal');
  sandbox.writeSkill('target', undefined, `${sandbox.root}/dotfiles`);
  for (const [name, target] of Object.entries({
    linked: `${sandbox.root}/dotfiles/skills/target`,
    dangling: 'nowhere',
    circular: 'circular',
  })) {
    symlinkSync(target, `${sandbox.config}/skills/${name}`);
  }
  addSkill('simplify', MANUAL);
  addSkill('aliased', 'name: nickname');
  addSkill('with space');
  addSkill('hidden-from-user', 'user-invocable: false');
  addSkill('for-paths', 'paths: "**/*.go"');
  for (const value of ['yes', 'on', '"TRUE"', 'false'])
    addSkill(`manual-${value.replaceAll('"', '')}`, `disable-model-invocation: ${value}`);
  addSkill('colon', `description: Use it: often\n${MANUAL}`);
  addSkill('tabs', `metadata:\n\tkey: value\n${MANUAL}`);
  addSkill('inline-delimiter', `description: a --- b\n${MANUAL}`);
  addSkill('merge-key', `defaults: &defaults\n  ${MANUAL}\n<<: *defaults`);
  addSkill('list-flag', 'disable-model-invocation: [true]');
  sandbox.write('web/.claude/skills/blank-line/SKILL.md', `\n---\n${MANUAL}\n---\nSteps.`);
  addSkill('unparsable', `${MANUAL}\n- [a\n  }`);
  sandbox.write('web/.claude/skills/windows/SKILL.md', `\ufeff---\r\n${MANUAL}\r\n---\r\nSteps.`);
  sandbox.write('web/.claude/skills/huge/SKILL.md', 'a'.repeat(1_000_001));
  sandbox.write('web/.claude/skills/bare/SKILL.md', 'Steps.');
  sandbox.write('web/.claude/skills/lower/skill.md', 'Steps.');
  sandbox.write('web/.claude/skills/group/deep/SKILL.md', 'Steps.');
  for (const path of ['command.md', 'group/sub.md', 'directory/SKILL.md', 'bare.md'])
    sandbox.write(`web/.claude/commands/${path}`, 'Steps.');
  sandbox.writeSkill('nested', undefined, 'web/app/.claude');
  for (const name of [
    'overridden',
    'denied',
    'denied-too',
    'by-prefix',
    'family',
    'family-member',
    'spaced',
    'spaced-out',
    'glob',
    'glob-a',
    'two-a-stars-b',
    'literal-a',
    'no-glob-a',
  ])
    addSkill(name);
  sandbox.write('web/.claude/settings.json', {
    skillOverrides: { overridden: 'off' },
    permissions: {
      deny: [
        'Skill(denied)',
        'Skill(skill:by-prefix)',
        'Skill(family:*)',
        'Skill(spaced *)',
        'Skill(skill:glob-*)',
        'Skill(skill:*-a-*-b)',
        'Skill(skill:literal:*)',
        'Skill(no-glob-*)',
      ],
    },
  });
  sandbox.write('.claude/settings.json', { skillOverrides: { parent: 'off' } });

  const marketplaceDirectory = installPlugins(sandbox, ['tools', 'off']);
  sandbox.run('claude', ['plugin', 'disable', 'off@market']);
  sandbox.write(`${marketplaceDirectory}/tools/.claude-plugin/plugin.json`, { name: 'tools', skills: ['./more'] });
  sandbox.write(`${marketplaceDirectory}/tools/more/extra/SKILL.md`, '---\ndescription: More.\n---');
  sandbox.write(`${marketplaceDirectory}/tools/commands/do.md`, '---\ndescription: Do.\n---');
  sandbox.write(`${sandbox.config}/skills/directory-plugin/.claude-plugin/plugin.json`, { name: 'inner' });
  sandbox.writeSkill('part', undefined, `${sandbox.config}/skills/directory-plugin`);
  return { sandbox, cwd };
}

test.each([
  ['nothing', {}, ['my-command', 'my-skill']],
  ['skills', { 'skills/my-own/SKILL.md': 'Steps.' }, ['my-command', 'my-own']],
  ['commands', { 'commands/my-own.md': 'Steps.' }, ['my-own', 'my-skill']],
  [
    'local settings',
    { 'settings.local.json': { skillOverrides: { 'my-off': 'on', 'my-skill': 'off' } } },
    ['my-command'],
  ],
])('in a worktree with %s of its own, list agrees with the real CLI', async (_, files, expected) => {
  const sandbox = createSandbox();
  const cwd = addWorktree(sandbox);
  for (const name of ['my-skill', 'my-off']) sandbox.writeSkill(name);
  sandbox.write('.claude/commands/my-command.md', 'Steps.');
  sandbox.write('.claude/settings.local.json', { skillOverrides: { 'my-off': 'off' } });
  for (const [path, content] of Object.entries(files)) sandbox.write(`${cwd}/.claude/${path}`, content);
  await (await startClaude(sandbox, { cwd })).sendPrompt('hello');

  const { skills } = JSON.parse((await runCommand(sandbox, ['list', '--json'], { cwd })).stdout);
  const invocableNames = skills.filter(({ invocable }) => invocable).map(({ name }) => name);
  for (const names of [invocableNames.sort(), readHostListing(sandbox)])
    expect(names.filter((name) => name.startsWith('my-'))).toEqual(expected);
});

test('list agrees with the real CLI on which skills exist and which Claude can invoke', async () => {
  const { sandbox, cwd } = createSkillVariants();
  const { skills } = JSON.parse((await runCommand(sandbox, ['list', '--json'], { cwd })).stdout);
  // A bundled skill that Claude can invoke may go on to run, so those are checked by the CLI's listing alone.
  const invokedSkills = skills.filter(({ origin, invocable }) => origin !== 'bundled' || !invocable);
  const conversation = await startClaude(sandbox, {
    cwd,
    script: [invokedSkills.map(({ name }) => ({ tool: 'Skill', input: { skill: name } }))],
  });
  const { sent } = await conversation.sendPrompt('hello');

  const usable = skills.filter(({ invocable, note }) => invocable && !note).map(({ name }) => name);
  const launched = [...sent.matchAll(/^Launching skill: (.*)$/gm)].map((match) => match[1]);
  expect(launched.sort()).toEqual(usable.filter((name) => invokedSkills.some((skill) => skill.name === name)).sort());

  const launchedPaths = [...sent.matchAll(/^Base directory for this skill: (.*)$/gm)].map(
    (match) => `${match[1]}/SKILL.md`,
  );
  expect(skills.map(({ path }) => path)).toEqual(expect.arrayContaining(launchedPaths));

  const denied = skills.filter(({ note }) => note?.includes('denied')).map(({ name }) => name);
  expect(readHostListing(sandbox)).toEqual([...usable, ...denied].sort());
  expect(
    conversation.events
      .find(({ subtype }) => subtype === 'init')
      .skills.filter((name) => !skills.some((skill) => skill.name === name)),
  ).toEqual([]);
  expect(skills.filter(({ invocable, note }) => invocable && note).map(({ name }) => name)).toEqual([
    'for-paths',
    'nested',
  ]);
});

test('a rule finds the same skills one by one, by alias too, with a real path where the Skill tool may not know them', async () => {
  const { sandbox, cwd } = createSkillVariants();
  const { skills } = JSON.parse((await runCommand(sandbox, ['list', '--json'], { cwd })).stdout);
  const names = [
    ...skills.map(({ name }) => name),
    'nickname',
    'app:nested',
    'Parent',
    'lower',
    'dangling',
    'circular',
    'ship',
    'off:ship',
  ];
  sandbox.writeRules(
    { maxSkills: 99, message: '{name}', skills: names.map((name) => ({ name, trigger: { any: 'go' } })) },
    'web/.claude',
  );
  const conversation = createConversation(sandbox, cwd);
  const { selected, skipped, action } = await conversation.send(conversation.prompt('go'));
  const invocable = skills.filter((skill) => skill.invocable).map(({ name }) => name);
  expect(selected.map(({ name }) => name)).toEqual([...invocable, 'app:nested']);
  expect(skipped.find(({ name }) => name === 'nickname').skipReason).toBe('duplicate');
  expect(action.text).toContain(
    `nested If the Skill tool does not know it yet, read "${cwd}/app/.claude/skills/nested/SKILL.md"`,
  );
});
