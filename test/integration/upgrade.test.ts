import { cpSync } from 'node:fs';
import { expect, test } from 'vitest';
import { extractSkillNames, isDenialText } from '../../src/messages/model-text.ts';
import { parseRuleFile } from '../../src/rules/parse.ts';
import { runCommand } from '../support/cli.ts';
import { createSandbox, runHook } from '../support/index.ts';
import { createPayloads } from '../support/payloads.ts';
import { CHECKOUT } from '../support/sandbox.ts';

// The fixture directory holds the output of release 0.1.0. Its hook and schema are truncated after their markers.
const FIXTURE_DIRECTORY = `${CHECKOUT}test/fixtures/release-0.1.0`;
const RULE_FILE = '.claude/hooks/context-skills.yml';

function createLegacyProject() {
  const sandbox = createSandbox();
  cpSync(`${FIXTURE_DIRECTORY}/installation`, `${sandbox.project}/.claude`, { recursive: true });
  for (const name of ['deploy', 'db', 'custom']) sandbox.writeSkill(name);
  return sandbox;
}

test('init upgrades a 0.1.0 installation to equal a new one, and keeps its rule file', async () => {
  const sandbox = createLegacyProject();
  const originalRules = sandbox.read(RULE_FILE);
  expect((await runCommand(sandbox, ['init'])).exitCode).toBe(0);
  expect(sandbox.read(RULE_FILE)).toBe(originalRules);

  const newSandbox = createSandbox();
  await runCommand(newSandbox, ['init']);
  const [settings, expectedSettings] = [sandbox, newSandbox].map(({ read }) =>
    JSON.parse(read('.claude/settings.json')),
  );
  expect(settings).toEqual(expectedSettings);
  expect(
    sandbox.run('diff', ['-rq', '-x', '*.yml', '.claude/hooks', `${newSandbox.project}/.claude/hooks`]).stdout,
  ).toBe('');
  const payload = createPayloads(sandbox.project).prompt('deploy');
  expect(runHook(sandbox, payload, { file: '.claude/hooks/context-skills.cjs' }).context).toContain('skill="deploy"');
});

test('a rule file with every key of 0.1.0 loads completely', () => {
  const { rules, options, problems } = parseRuleFile(createLegacyProject().read(RULE_FILE));
  expect(problems).toEqual([]);
  expect(options).toEqual({ maxSkills: 2, notify: true, auto: true });
  expect(rules.map(({ name, triggers }) => [name, triggers.length])).toEqual([
    ['deploy', 3],
    ['db', 2],
    ['custom', 1],
    ['disabled', 0],
  ]);
});

test("the functions that replay uses recognize 0.1.0's context", () => {
  const { hint, denial, suggestion } = JSON.parse(createSandbox().read(`${FIXTURE_DIRECTORY}/context.json`));
  expect([hint, denial, suggestion].map(extractSkillNames)).toEqual([['deploy', 'db'], ['db'], ['pdf-forms']]);
  expect([hint, denial, suggestion].map(isDenialText)).toEqual([false, true, false]);
});
