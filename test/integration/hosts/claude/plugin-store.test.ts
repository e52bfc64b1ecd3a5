import { expect, test, vi } from 'vitest';
import { createSandboxWithRules, extractSkillNames } from '../../../support/index.ts';
import { loadPlugin } from '../../../support/plugin-host.ts';

/** Starts the plugin with `store`, and returns the skills that it selects for "deploy". */
async function startAndSelect(sandbox, store) {
  const { submitPrompt, logLines } = await loadPlugin(sandbox, store);
  const names = extractSkillNames((await submitPrompt('deploy')).join());
  expect(logLines.join()).not.toContain('failed');
  return names;
}

async function createFilledStore() {
  const sandbox = createSandboxWithRules([{ name: 'first', trigger: { any: 'deploy' } }]);
  sandbox.writeSkill('second');
  const store = new Map();
  await startAndSelect(sandbox, store);
  const [key, json] = [...store].find(([name]) => name.includes(' rules '));
  // The result shows whether this entry is used, because it differs from the rule file.
  return { sandbox, store, key, editedJson: json.replace('"name":"first"', '"name":"second"') };
}

test("a new start uses the stored rules, but not another build's", async () => {
  const { sandbox, key, editedJson } = await createFilledStore();
  expect(await startAndSelect(sandbox, new Map([[key, editedJson]]))).toEqual(['second']);
  expect(await startAndSelect(sandbox, new Map([[key.replace(/^\w+/, 'other'), editedJson]]))).toEqual(['first']);
});

test('a rule file that was edited between starts is compiled again', async () => {
  const { sandbox, store } = await createFilledStore();
  sandbox.writeRules({ skills: [{ name: 'second', trigger: { any: 'deploy' } }] });
  expect(await startAndSelect(sandbox, store)).toEqual(['second']);
});

test('a corrupt entry and a store that rejects writes have no effect', async () => {
  const { sandbox, store, key } = await createFilledStore();
  store.set(key, '{"stamp":');
  store.set = () => {
    throw new Error('locked');
  };
  expect(await startAndSelect(sandbox, store)).toEqual(['first']);
});

test('the oldest entries are evicted', async () => {
  const { sandbox } = await createFilledStore();
  const store = new Map(Array.from({ length: 100 }, (_, index) => [`old ${index}`, '{}']));
  await startAndSelect(sandbox, store);
  await vi.waitFor(() => expect(store.size).toBeLessThan(50));
  expect([store.has('old 0'), store.has('old 99')]).toEqual([false, true]);
});
