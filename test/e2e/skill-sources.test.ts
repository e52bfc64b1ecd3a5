import { expect, test } from 'vitest';
import { runCommand } from '../support/cli.ts';
import { createConversation } from '../support/engine.ts';
import { createSandbox, extractSkillNames, startClaude } from '../support/index.ts';
import { installMarketplace } from '../support/plugins.ts';
import { readHostListing } from '../support/skill-listing.ts';

const SKILL_TEXT = '---\ndescription: A sample skill.\n---\nSteps.';

function writePlugin(sandbox, directory, manifest, paths) {
  if (manifest) sandbox.write(`${directory}/.claude-plugin/plugin.json`, manifest);
  for (const path of paths) sandbox.write(`${directory}/${path}`, SKILL_TEXT);
}

async function listInvocableSkills(sandbox) {
  return JSON.parse((await runCommand(sandbox, ['list', '--json'])).stdout).skills.filter(({ invocable }) => invocable);
}

async function listUnbundledNames(sandbox) {
  const skills = (await listInvocableSkills(sandbox)).filter(({ origin }) => origin !== 'bundled');
  return skills.map(({ name }) => name).sort();
}

/** The skills that the hook names when a rule for each of `names` matches. */
function resolveRuleNames(sandbox, names) {
  sandbox.writeRules({ maxSkills: 99, skills: names.map((name) => ({ name, trigger: { any: 'go' } })) });
  return createConversation(sandbox).sendPrompt('go');
}

/** Asserts that the real CLI, `list` and the hook all have exactly `expectedNames`, apart from bundled skills. */
async function expectSkills(sandbox, expectedNames) {
  await (await startClaude(sandbox)).sendPrompt('hello');
  const listedNames = (await listInvocableSkills(sandbox)).map(({ name }) => name);
  expect(listedNames.sort()).toEqual(readHostListing(sandbox));
  expect(await listUnbundledNames(sandbox)).toEqual(expectedNames);
  expect(await resolveRuleNames(sandbox, expectedNames)).toEqual(expectedNames);
}

test("a marketplace entry's `skills` replaces the default directory only at the marketplace root", async () => {
  const sandbox = createSandbox();
  const directory = `${sandbox.root}/market`;
  const skillDirectories = ['skills/a', 'skills/b', 'skills/sibling', 'sub/skills/c', 'sub/skills/d', 'single'];
  writePlugin(
    sandbox,
    directory,
    undefined,
    skillDirectories.map((path) => `${path}/SKILL.md`),
  );
  installMarketplace(sandbox, directory, [
    { name: 'root', source: './', strict: false, skills: ['./skills/a', './skills/b'] },
    { name: 'sub', source: './sub', strict: false, skills: ['./skills/c'] },
    { name: 'one', source: './single' },
  ]);
  const expectedNames = ['one:single', 'root:a', 'root:b', 'sub:c', 'sub:d'];
  await expectSkills(sandbox, expectedNames);

  // A plugin from a git marketplace is described only by its installation record.
  sandbox.write(`${sandbox.config}/plugins/known_marketplaces.json`, {});
  expect((await listUnbundledNames(sandbox)).filter((name) => name.startsWith('root:'))).toEqual(['root:a', 'root:b']);
});

test('CLAUDE_CODE_PLUGIN_DIRS loads plugins with a root SKILL.md or object-form commands', async () => {
  const sandbox = createSandbox();
  const { home } = sandbox;
  const commands = {
    file: { source: './source.md' },
    inline: { content: 'Steps.', description: 'Inline.' },
    absent: { source: './none.md' },
  };
  writePlugin(sandbox, `${home}/single`, { name: 'root' }, ['SKILL.md']);
  writePlugin(sandbox, `${home}/both`, { name: 'both' }, ['SKILL.md', 'skills/a/SKILL.md']);
  writePlugin(sandbox, `${home}/object`, { name: 'object', commands }, ['source.md', 'commands/default.md']);
  writePlugin(sandbox, `${home}/parent/child`, { name: 'child' }, ['skills/a/SKILL.md']);
  writePlugin(sandbox, `${home}/parent/off`, { name: 'off', defaultEnabled: false }, ['skills/a/SKILL.md']);
  writePlugin(sandbox, 'relative', { name: 'relative' }, ['skills/a/SKILL.md']);
  sandbox.env.CLAUDE_CODE_PLUGIN_DIRS = `${home}/single:${home}/both:${home}/object:~/parent:relative`;
  await expectSkills(sandbox, ['both:a', 'child:a', 'object:file', 'object:inline', 'root:single']);
});

test('a disabled NAME@skills-dir plugin contributes no skill', async () => {
  const sandbox = createSandbox();
  const directory = `${sandbox.config}/skills`;
  writePlugin(sandbox, `${directory}/disabled`, { name: 'off' }, ['SKILL.md', 'skills/a/SKILL.md']);
  writePlugin(sandbox, `${directory}/enabled`, { name: 'on' }, ['SKILL.md']);
  sandbox.write(`${sandbox.config}/settings.json`, { enabledPlugins: { 'off@skills-dir': false } });
  await expectSkills(sandbox, ['enabled']);
  expect(await resolveRuleNames(sandbox, ['disabled', 'off:a'])).toEqual([]);
});

test.each(['environment', 'personal settings'])('variables from the %s change the skill list', async (source) => {
  const sandbox = createSandbox();
  writePlugin(sandbox, `${sandbox.home}/tools`, { name: 'tools' }, ['skills/a/SKILL.md']);
  const env = { CLAUDE_CODE_DISABLE_BUNDLED_SKILLS: '1', CLAUDE_CODE_PLUGIN_DIRS: `${sandbox.home}/tools` };
  if (source === 'environment') Object.assign(sandbox.env, env);
  else sandbox.write(`${sandbox.config}/settings.json`, { env });
  await expectSkills(sandbox, ['tools:a']);
  expect(readHostListing(sandbox)).toEqual(['tools:a']);
});

test('the in-process plugin honors the variables and .gitignore', async () => {
  const sandbox = createSandbox();
  expect((await runCommand(sandbox, ['init', '--in-process'])).exitCode).toBe(0);
  writePlugin(sandbox, `${sandbox.home}/tools`, { name: 'tools' }, ['skills/a/SKILL.md', 'skills/b/SKILL.md']);
  sandbox.write('.gitignore', 'build/');
  for (const path of ['src/main.go', 'build/main.tf']) sandbox.write(path, '');
  sandbox.writeRules({
    skills: [
      { name: 'tools:a', trigger: { any: 'go', exists: '**/*.go' } },
      { name: 'tools:b', trigger: { any: 'go', exists: '**/*.tf' } },
      { name: 'simplify', trigger: { any: 'go' } },
    ],
  });
  const env = { CLAUDE_CODE_DISABLE_BUNDLED_SKILLS: '1', CLAUDE_CODE_PLUGIN_DIRS: `${sandbox.home}/tools` };
  const { sent } = await (await startClaude(sandbox, { env })).sendPrompt('go');
  expect(extractSkillNames(sent)).toEqual(['tools:a']);
});

// The real CLI loads these only for a claude.ai login, which the scripted API cannot provide.
test('synced skills and plugins are found unless the settings disable them', async () => {
  const sandbox = createSandbox();
  sandbox.write(`${sandbox.config}/skills/synced/account/pdf/SKILL.md`, SKILL_TEXT);
  for (const name of ['tools', 'off'])
    writePlugin(sandbox, `${sandbox.config}/plugins/synced/account/id-${name}`, { name }, ['skills/a/SKILL.md']);
  sandbox.write(`${sandbox.config}/settings.json`, { enabledPlugins: { 'off@synced': false } });
  expect(await listUnbundledNames(sandbox)).toEqual(['anthropic-skills:pdf', 'tools:a']);
  expect(await resolveRuleNames(sandbox, ['pdf', 'tools:a', 'off:a'])).toHaveLength(2);

  sandbox.write(`${sandbox.config}/settings.json`, { syncClaudeAiSkills: false, syncClaudeAiPlugins: false });
  expect(await listUnbundledNames(sandbox)).toEqual([]);
});
