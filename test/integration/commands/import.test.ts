import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { runCommand } from '../../support/cli.ts';
import { createSandbox } from '../../support/index.ts';

const RULE_FILE = '.claude/hooks/context-skills.yml';
const INPUT = { skills: { schema: { '\x1b[2Jfork': 1, promptTriggers: { keywords: ['migration'] } } } };
const YAML = 'skills:\n  - name: schema\n    trigger:\n      any: [migration]\n';

function createSandboxWithInput() {
  const sandbox = createSandbox();
  sandbox.write('in.json', `\ufeff${JSON.stringify(INPUT, null, 2).replaceAll('\n', '\r\n')}`);
  return sandbox;
}

test('prints the YAML to stdout and the notes to stderr, and writes no file', async () => {
  const sandbox = createSandboxWithInput();
  const { exitCode, stdout, stderr } = await runCommand(sandbox, ['import', 'in.json']);
  expect(exitCode).toBe(0);
  expect(stdout).toBe(YAML);
  expect(stderr).toContain('[2Jfork: omitted');
  expect(stderr).not.toContain('\x1b');
  expect(JSON.parse((await runCommand(sandbox, ['import', 'in.json', '--json'])).stdout)).toMatchObject({
    yaml: YAML,
    written: null,
  });
  expect(existsSync(`${sandbox.project}/.claude`)).toBe(false);
});

test('--write adds rules that match, and is idempotent', async () => {
  const sandbox = createSandboxWithInput();
  sandbox.writeSkill('schema');
  await runCommand(sandbox, ['init']);
  expect((await runCommand(sandbox, ['import', 'in.json', '--write'])).stdout).toBe(`Added 1 rule to ${RULE_FILE}.\n`);
  expect((await runCommand(sandbox, ['match', 'write a migration'])).stdout).toContain('skill="schema"');
  const textAfterFirstImport = sandbox.read(RULE_FILE);
  expect((await runCommand(sandbox, ['import', 'in.json', '--write'])).stderr).toContain(
    'has a rule with this name\n    in schema',
  );
  expect(sandbox.read(RULE_FILE)).toBe(textAfterFirstImport);
});

test.each([
  [[], RULE_FILE],
  [['--config', 'new/rules.yml'], 'new/rules.yml'],
])('--write %j creates the rule file', async (args, path) => {
  const sandbox = createSandboxWithInput();
  await runCommand(sandbox, ['-C', sandbox.project, 'import', 'in.json', '--write', ...args], { cwd: sandbox.home });
  expect(sandbox.read(path)).toBe(YAML);
});

test('--write exits 1 and does not modify an invalid rule file', async () => {
  const sandbox = createSandboxWithInput();
  sandbox.writeRules('skills: [');
  const { exitCode, stderr } = await runCommand(sandbox, ['import', 'in.json', '--write']);
  expect(exitCode).toBe(1);
  expect(sandbox.read(RULE_FILE)).toBe('skills: [');
  expect(stderr).toContain(`${RULE_FILE} was not modified`);
});

test.each(['', '{"skills": {', 'null', '{"skills": []}', '{"skills": {"a": {"when": 1}}}'])(
  'exits 1 and reports the file name when the content is %j',
  async (text) => {
    const sandbox = createSandbox();
    sandbox.write('other.json', text);
    const { exitCode, stdout, stderr } = await runCommand(sandbox, ['import', 'other.json', '--write']);
    expect(exitCode).toBe(1);
    expect(stdout).toBe('');
    expect(existsSync(`${sandbox.project}/.claude`)).toBe(false);
    expect(stderr).toContain('cannot import other.json');
  },
);

test('exits 2 when the input file does not exist', async () => {
  expect((await runCommand(createSandbox(), ['import', 'absent.json'])).exitCode).toBe(2);
});
