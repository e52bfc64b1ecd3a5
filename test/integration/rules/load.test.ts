import { mkdirSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createConversation, openTestWorkspace } from '../../support/engine.ts';
import { addWorktree, createSandbox } from '../../support/index.ts';

const createRule = (name, any = 'go') => ({ name, external: true, trigger: { any } });

test('a later layer replaces a rule, disables a rule, and overrides individual options', async () => {
  const sandbox = createSandbox();
  sandbox.writeRules(
    { maxSkills: 9, notify: false, skills: [createRule('personal'), createRule('replaced'), createRule('off')] },
    sandbox.config,
  );
  sandbox.writeRules({ notify: true, skills: [createRule('replaced', 'other'), createRule('project')] });
  sandbox.write('.claude/hooks/context-skills.local.yml', {
    skills: [{ name: 'off', enabled: false }, createRule('local')],
  });
  expect((await openTestWorkspace(sandbox)).ruleSet.options).toMatchObject({ maxSkills: 9, notify: true });
  expect(await createConversation(sandbox).sendPrompt('go')).toEqual(['local', 'project', 'personal']);
});

test('the nearest rule file up to the repository root counts, and sets the project root', async () => {
  const sandbox = createSandbox();
  sandbox.writeRules({ skills: [createRule('above')] }, `${sandbox.root}/.claude`);
  sandbox.write('web/src/a.ts', '');
  expect(await createConversation(sandbox, `${sandbox.project}/web/src`).sendPrompt('go')).toEqual([]);
  sandbox.writeRules({ skills: [createRule('root')] });
  expect(await createConversation(sandbox, `${sandbox.project}/web/src`).sendPrompt('go')).toEqual(['root']);
  sandbox.write('web/.claude/hooks/context-skills.yaml', { skills: [createRule('web')] });
  expect(await createConversation(sandbox, `${sandbox.project}/web/src`).sendPrompt('go')).toEqual(['web']);
  expect((await openTestWorkspace(sandbox, `${sandbox.project}/web/src`)).project.root).toBe(`${sandbox.project}/web`);
});

test("outside a repository only the launch directory's own file counts", async () => {
  const sandbox = createSandbox();
  sandbox.writeRules({ skills: [createRule('loose')] }, `${sandbox.root}/loose/.claude`);
  mkdirSync(`${sandbox.root}/loose/sub`);
  expect(await createConversation(sandbox, `${sandbox.root}/loose`).sendPrompt('go')).toEqual(['loose']);
  expect(await createConversation(sandbox, `${sandbox.root}/loose/sub`).sendPrompt('go')).toEqual([]);
});

test("a worktree takes the main checkout's local file, unless it has its own", async () => {
  const sandbox = createSandbox();
  const worktree = addWorktree(sandbox);
  sandbox.writeRules({ skills: [createRule('shared'), createRule('off')] }, `${worktree}/.claude`);
  sandbox.write('.claude/hooks/context-skills.local.yml', { skills: [{ name: 'off', enabled: false }] });
  expect(await createConversation(sandbox, worktree).sendPrompt('go')).toEqual(['shared']);
  sandbox.write(`${worktree}/.claude/hooks/context-skills.local.yml`, { skills: [createRule('own')] });
  expect(await createConversation(sandbox, worktree).sendPrompt('go')).toEqual(['own', 'shared', 'off']);
});

test('started in the home directory, the personal file is read once', async () => {
  const sandbox = createSandbox();
  sandbox.writeRules({ skills: [createRule('mine')] }, sandbox.config);
  expect((await openTestWorkspace(sandbox, sandbox.home)).ruleSet.files.map(({ layer }) => layer)).toEqual([
    'personal',
  ]);
});

test.each([
  ['2097153 bytes; the maximum is 2097152', (sandbox, path) => sandbox.write(path, `#${'x'.repeat(2 * 1024 * 1024)}`)],
  ['not a regular file', (_, path) => symlinkSync('/dev/zero', path)],
  ['does not exist', (_, path) => symlinkSync('nowhere', path)],
  ['ELOOP', (_, path) => symlinkSync(path, path)],
  ['is ignored', (sandbox, path) => [sandbox.write(path, ''), sandbox.write(path.replace('.yml', '.yaml'), '')]],
])('reports an unreadable file (%s), and loads the other layers', async (cause, arrange) => {
  const sandbox = createSandbox();
  sandbox.writeRules({ notify: false, skills: [createRule('mine')] }, sandbox.config);
  mkdirSync(`${sandbox.project}/.claude/hooks`, { recursive: true });
  arrange(sandbox, `${sandbox.project}/.claude/hooks/context-skills.yml`);
  const conversation = createConversation(sandbox);
  expect(await conversation.send(conversation.prompt('go'))).toMatchObject({
    selected: [{ name: 'mine' }],
    notices: [expect.stringContaining(cause)],
  });
});

test('a local file in a subdirectory applies only if the project has no rule file', async () => {
  const sandbox = createSandbox();
  sandbox.write('web/.claude/hooks/context-skills.local.yml', { skills: [createRule('local')] });
  expect(await createConversation(sandbox, `${sandbox.project}/web`).sendPrompt('go')).toEqual(['local']);
  sandbox.writeRules({ skills: [createRule('root')] });
  expect(await createConversation(sandbox, `${sandbox.project}/web`).sendPrompt('go')).toEqual(['root']);
});
