import { describe, expect, test } from 'vitest';
import { checkRules } from '../../../src/diagnostics/check-rules.ts';
import { openTestWorkspace } from '../../support/engine.ts';
import { createMemoryProject } from '../../support/memory-project.ts';

const createSingleRuleList = (trigger, overrides = {}) => [{ name: 'alpha', trigger, ...overrides }];
const createRulePair = (winner, loser, overrides = { group: 'g' }) => [
  ...createSingleRuleList(winner, { priority: 1, ...overrides }),
  { name: 'beta', trigger: loser, ...overrides },
];

async function getDiagnostics(skills, options = {}) {
  const sandbox = createMemoryProject([], options);
  sandbox.writeRules({ ...options, skills });
  for (const name of ['alpha', 'beta']) sandbox.writeSkill(name);
  sandbox.writeSkill('manual', 'disable-model-invocation: true');
  for (let index = 0; index < 20; index++) sandbox.write(`src/file${index}.ts`, '');
  sandbox.write('db/a.sql', '');
  return checkRules(await openTestWorkspace(sandbox));
}

describe('rules', () => {
  test.each([
    ['invalid-rule', createSingleRuleList({ ani: 'helm' }), createSingleRuleList({ any: 'helm' })],
    [
      'unknown-skill',
      createSingleRuleList({ any: 'helm' }, { name: 'alpah' }),
      createSingleRuleList({ any: 'helm' }, { name: 'alpah', external: true }),
    ],
    [
      'not-invocable',
      createSingleRuleList({ any: 'helm' }, { name: 'manual' }),
      createSingleRuleList({ any: 'helm' }, { name: 'manual', enabled: false }),
    ],
    [
      'never-fires',
      createSingleRuleList({ required: 'helm charts', none: 'chart' }),
      createSingleRuleList({ required: 'helm', none: 'chart' }),
    ],
    [
      'never-fires',
      createSingleRuleList({ any: ['helm', 'helix'], none: 'hel*' }),
      createSingleRuleList({ any: ['helm', 'kustomize'], none: 'hel*' }),
    ],
    [
      'never-fires',
      createSingleRuleList({ files: ['db/*.sql', '!db/**'] }),
      createSingleRuleList({ files: ['db/*.sql', '!db/old/**'] }),
    ],
    [
      'never-wins',
      createRulePair({ any: ['helm', 'kube'] }, { required: 'helm', any: 'chart' }),
      createRulePair({ any: 'helm' }, { any: ['helm', 'kube'] }),
    ],
    [
      'never-wins',
      createRulePair({ files: 'db/**' }, { files: 'db/**' }),
      createRulePair({ files: 'db/**', none: 'seed' }, { files: 'db/**' }),
    ],
    [
      'never-wins',
      createRulePair({ any: 'helm' }, { asks: 'helm' }),
      createRulePair({ asks: 'helm' }, { any: 'helm' }),
    ],
    [
      'switches-off-nothing',
      [...createSingleRuleList({ any: 'helm' }), { name: 'alpah', enabled: false }],
      [...createSingleRuleList({ any: 'helm' }), { name: 'beta', enabled: false }],
    ],
    ['matches-no-file', createSingleRuleList({ files: 'db' }), createSingleRuleList({ files: 'db/**' })],
    [
      'matches-no-file',
      createSingleRuleList({ any: 'helm', exists: 'Chart.yaml' }),
      createSingleRuleList({ any: 'helm', exists: 'db' }),
    ],
    [
      'matches-most-files',
      createSingleRuleList({ files: '*.ts' }),
      createSingleRuleList({ any: 'helm', files: '*.ts' }),
    ],
    [
      'everyday-word',
      createSingleRuleList({ any: ['helm', 'Commits'] }),
      createSingleRuleList({ asks: ['helm', 'Commits'] }),
    ],
    [
      'everyday-word',
      createSingleRuleList({ any: 'レビュー' }),
      createSingleRuleList({ required: 'helm', any: 'レビュー' }),
    ],
    [
      'bare-noun',
      createSingleRuleList({ asks: ['PR', 'Issues'] }),
      createSingleRuleList({ asks: ['PR', 'create issue'] }),
    ],
  ])('%s', async (kind, invalidRules, validRules) => {
    expect(await getDiagnostics(invalidRules)).toContainEqual(
      expect.objectContaining({ kind, line: expect.any(Number), fix: expect.any(String) }),
    );
    expect(await getDiagnostics(validRules)).toEqual([]);
  });

  test('reports a rule that maxSkills always excludes', async () => {
    const rules = createRulePair({ any: 'helm' }, { any: 'helm' }, {});
    expect(await getDiagnostics(rules, { maxSkills: 1 })).toMatchObject([
      { kind: 'never-wins', message: expect.stringContaining('alpha') },
    ]);
    expect(await getDiagnostics(rules)).toEqual([]);
  });

  test('suggests the nearest skill for a mistyped name', async () => {
    expect((await getDiagnostics(createSingleRuleList({ any: 'helm' }, { name: 'alpah' })))[0].fix).toBe(
      'did you mean "alpha"?',
    );
  });

  test("does not check a personal rule against this project's files", async () => {
    const sandbox = createMemoryProject();
    sandbox.writeRules({ skills: createSingleRuleList({ files: '*.go', exists: 'go.mod' }) }, sandbox.config);
    expect(await checkRules(await openTestWorkspace(sandbox))).toEqual([]);
  });
});
