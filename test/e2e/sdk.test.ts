import { expect, test } from 'vitest';
import { withSkillTriggers } from '../../dist/sdk.js';
import { createSandbox, extractSkillNames, startClaude } from '../support/index.ts';

const createRule = (name) => ({ name, trigger: { any: 'go' } });
const NAMES = ['personal', 'shared', 'added', 'plugin:ship'];

function createProject() {
  const sandbox = createSandbox();
  sandbox.writeRules({ maxSkills: 9, skills: NAMES.map(createRule) });
  sandbox.writeRules({ skills: [createRule('personal')] }, sandbox.config);
  sandbox.writeSkill('shared');
  sandbox.writeSkill('personal', undefined, sandbox.config);
  sandbox.writeSkill('added', undefined, `${sandbox.root}/added/.claude`);
  sandbox.writeSkill('ship', undefined, `${sandbox.root}/plugin`);
  sandbox.write(`${sandbox.root}/plugin/.claude-plugin/plugin.json`, { name: 'plugin' });
  sandbox.write('web/a.ts', '');
  return sandbox;
}

const startSdkConversation = (sandbox, options, rules?, script?) =>
  startClaude(sandbox, { script, sdk: (base) => withSkillTriggers({ ...base, ...options }, rules) });

test.each([
  ['the defaults', () => ({}), ['personal', 'shared']],
  ['a cwd inside the repository', (sandbox) => ({ cwd: `${sandbox.project}/web` }), ['personal', 'shared']],
  ['settingSources: project', () => ({ settingSources: ['project'] }), ['shared']],
  ['settingSources: user', () => ({ settingSources: ['user'] }), ['personal']],
  ['skills', () => ({ skills: ['shared'], allowedTools: [] }), ['shared']],
  ['settings', () => ({ settings: { skillOverrides: { shared: 'off' } } }), ['personal']],
  ['disallowedTools', () => ({ disallowedTools: ['Skill(shared)'] }), ['personal']],
  [
    'additionalDirectories',
    (sandbox) => ({ additionalDirectories: [`${sandbox.root}/added`] }),
    ['personal', 'shared', 'added'],
  ],
  [
    'plugins',
    (sandbox) => ({ plugins: [{ type: 'local', path: `${sandbox.root}/plugin` }] }),
    ['personal', 'shared', 'plugin:ship'],
  ],
])('with %s, selects exactly the skills that the host loads', async (_, createOptions, expected) => {
  const sandbox = createProject();
  const conversation = await startSdkConversation(sandbox, createOptions(sandbox), undefined, [
    NAMES.map((skill) => ({ tool: 'Skill', input: { skill } })),
  ]);
  const { sent } = await conversation.sendPrompt('go');
  expect(extractSkillNames(sent)).toEqual(expected);
  expect([...sent.matchAll(/^Launching skill: (.*)$/gm)].map((match) => match[1])).toEqual(expected);
});

test.each([
  [{ tools: ['Read'] }, '`tools`'],
  [{ disallowedTools: ['Skill'] }, '`disallowedTools`'],
  [{ skills: [] }, '`skills`'],
  [{ settingSources: [] }, '`settingSources`'],
])('%j disables all skills, which is reported once', async (options, option) => {
  const conversation = await startSdkConversation(createProject(), options);
  const [first, second] = [await conversation.sendPrompt('go'), await conversation.sendPrompt('go')];
  expect([extractSkillNames(first.sent), first.notices, second.notices]).toEqual([
    [],
    expect.stringContaining(option),
    '',
  ]);
});

test("inline rules need no file, and the caller's hooks are kept", async () => {
  const sandbox = createSandbox();
  sandbox.writeSkill('shared');
  const callerHook = async () => ({
    hookSpecificOutput: { hookEventName: 'UserPromptSubmit', additionalContext: 'OWN HOOK' },
  });
  const hooks = Object.freeze({ UserPromptSubmit: Object.freeze([{ hooks: [callerHook] }]) });
  const { sent } = await (
    await startSdkConversation(sandbox, { hooks }, { skills: [createRule('shared')] })
  ).sendPrompt('go');
  expect([extractSkillNames(sent), sent.includes('OWN HOOK')]).toEqual([['shared'], true]);
});

test('concurrent queries with one options object share no state', async () => {
  const sandbox = createProject();
  const { hooks } = withSkillTriggers({ cwd: sandbox.project, env: sandbox.env, settingSources: ['project'] });
  const sdk = (options) => ({ ...options, hooks });
  const [loading, other] = [
    await startClaude(sandbox, { sdk, script: [{ tool: 'Skill', input: { skill: 'shared' } }] }),
    await startClaude(sandbox, { sdk }),
  ];
  await Promise.all([loading.sendPrompt('go'), other.sendPrompt('go')]);
  expect(
    (await Promise.all([loading.sendPrompt('go'), other.sendPrompt('go')])).map(({ sent }) => extractSkillNames(sent)),
  ).toEqual([[], ['shared']]);
});

test('invalid inline rules throw immediately, and the error names the key', () => {
  expect(() => withSkillTriggers({}, { skills: [{ name: 'a', trigger: { requierd: 'x' } }] })).toThrow(
    /skills\[0\]\.trigger\.requierd.*did you mean `required`/,
  );
});

test('a failure is reported once, and the turn continues', async () => {
  const sandbox = createProject();
  const { hooks } = withSkillTriggers({ cwd: `${sandbox.root}/gone`, env: sandbox.env });
  const conversation = await startClaude(sandbox, { sdk: (options) => ({ ...options, hooks }) });
  expect(await conversation.sendPrompt('still here')).toMatchObject({
    sent: expect.stringContaining('still here'),
    notices: expect.stringContaining('ENOENT'),
  });
  expect((await conversation.sendPrompt('again')).notices).toBe('');
});
