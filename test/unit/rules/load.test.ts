import { expect, test } from 'vitest';
import { loadRuleFiles } from '../../../src/rules/load.ts';

const LOCATIONS = [{ layer: 'project', path: '/rules.yml' }];
const stat = async () => ({ isFile: true, size: 1 });

test('reports a read error as a diagnostic of the rule file', async () => {
  const [file] = await loadRuleFiles({ stat, read: () => Promise.reject(new Error('EACCES')) }, LOCATIONS);
  expect(file.problems).toEqual([{ message: 'cannot read this rule file: EACCES' }]);
});

test('propagates a programming error', async () => {
  const fileSystem = { stat, read: async () => '', cached: () => Promise.reject(new TypeError('bug')) };
  await expect(loadRuleFiles(fileSystem, LOCATIONS)).rejects.toThrow(TypeError);
});
