import { statSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createSandboxWithRules } from '../../../support/index.ts';
import { loadPlugin } from '../../../support/plugin-host.ts';
import { CHECKOUT } from '../../../support/sandbox.ts';

const DEPLOY = { name: 'deploy', trigger: { any: 'deploy' } };
const WITH_DEPLOY = ['other', expect.stringContaining('skill="deploy"')];
const COMMAND_HOOK = {
  hooks: { UserPromptSubmit: [{ hooks: [{ command: 'node', args: ['/a/context-skills.cjs'] }] }] },
};

const loadDeployPlugin = () => loadPlugin(createSandboxWithRules([DEPLOY]));

test("the bundle is within Claude Code's limit of 1 MiB for a plugin module", () => {
  expect(statSync(`${CHECKOUT}dist/plugin.js`).size).toBeLessThan(1024 * 1024);
});

test("reports a failing host call once, keeps other plugins' context, and recovers", async () => {
  const { host, logLines, submitPrompt } = await loadDeployPlugin();
  const { root } = host.session;
  host.session.root = () => Promise.reject(new Error('gone'));
  expect(await submitPrompt('deploy')).toEqual(['other']);
  expect(await submitPrompt('deploy')).toEqual(['other']);
  expect(logLines).toEqual(['failed: gone']);
  host.session.root = root;
  expect(await submitPrompt('deploy')).toEqual(WITH_DEPLOY);
});

test('names the skill and reports the cause when the state cannot be written', async () => {
  const { host, logLines, submitPrompt } = await loadDeployPlugin();
  host.state.set = () => Promise.reject(new Error('too large'));
  expect(await submitPrompt('deploy')).toEqual(WITH_DEPLOY);
  expect(logLines).toContain('failed: cannot write conversation state: too large');
});

test('loses no state update when events are concurrent', async () => {
  const { submitPrompt } = await loadDeployPlugin();
  await Promise.all([1, 2, 3].map((index) => submitPrompt(`deploy ${index}`)));
  expect(await submitPrompt('deploy')).toEqual(['other']);
});

test.each([
  [{ origin: { kind: 'task-notification' } }, ['other']],
  [{ origin: { kind: 'scheduled-trigger' } }, ['other']],
  [{ origin: { kind: 'plugin' } }, ['other']],
  [{ origin: { kind: 'unclassified' }, isMeta: true }, ['other']],
  [{ origin: { kind: 'plugin', asUser: true } }, WITH_DEPLOY],
  [{ origin: { kind: 'bridge' } }, WITH_DEPLOY],
])('matches only prompts that the user wrote: %j', async (fields, expected) => {
  const { submitPrompt } = await loadDeployPlugin();
  expect(await submitPrompt('deploy', fields)).toEqual(expected);
});

test.each([
  ['a registered hook', COMMAND_HOOK, {}, ['other']],
  ['disableAllHooks', { ...COMMAND_HOOK, disableAllHooks: true }, {}, WITH_DEPLOY],
  ['managed allowManagedHooksOnly', COMMAND_HOOK, { allowManagedHooksOnly: true }, WITH_DEPLOY],
  ['unmanaged allowManagedHooksOnly', { ...COMMAND_HOOK, allowManagedHooksOnly: true }, {}, ['other']],
  ['a managed hook', { disableAllHooks: true }, { ...COMMAND_HOOK, allowManagedHooksOnly: true }, ['other']],
])('defers only to a command hook that runs: %s', async (_, settings, policy, expected) => {
  const { host, submitPrompt } = await loadDeployPlugin();
  host.settings.read = async (options) => (options ? policy : { ...settings, ...policy });
  expect(await submitPrompt('deploy')).toEqual(expected);
});
