import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { runHeadlessClaude } from '../../../src/hosts/claude/headless.ts';
import { createSandbox } from '../../support/index.ts';
import { CLI } from '../../support/sandbox.ts';

const RULE_FILE = '.claude/hooks/context-skills.yml';
const HELM_RULE = `  - name: charts
    trigger:
      any: [helm, helmfile]
    examples:
      fire: [bump the helm chart]
      silent: [draw a pie chart]
`;

/** Replaces the sandbox's `claude` with a shell script, or removes it. */
function replaceClaude(sandbox, script?) {
  rmSync(`${sandbox.bin}/claude`);
  if (script) chmodSync(sandbox.write(`${sandbox.bin}/claude`, `#!/bin/sh\n${script}\n`), 0o755);
  else sandbox.env.PATH = sandbox.bin;
}

test('--from --write appends to the starter file, and a second run changes nothing', () => {
  const sandbox = createSandbox();
  replaceClaude(sandbox);
  const starterText = readFileSync('config/context-skills.yml', 'utf8');
  sandbox.writeRules(starterText);
  sandbox.writeSkill('charts');
  sandbox.writeSkill('manual', 'disable-model-invocation: true');
  const input = `skills:\n${HELM_RULE}  - name: manual\n    trigger: {any: kafka}\n`;

  const result = sandbox.runCli(['generate', '--from', '-', '--write'], { input });
  expect(result.exitCode).toBe(0);
  expect(result.stderr).toMatch(/Ignored .*manual[\s\S]*charts +ok +--from +2\/2 pass/);
  expect(sandbox.read(RULE_FILE)).toBe(`${starterText}\n${HELM_RULE}`);
  expect(sandbox.runCli(['generate', '--write']).exitCode).toBe(0);
  expect(sandbox.read(RULE_FILE)).toBe(`${starterText}\n${HELM_RULE}`);
});

test('without `claude`, shipped drafts are written, and that of a personal skill goes to the local file', () => {
  const sandbox = createSandbox();
  replaceClaude(sandbox);
  sandbox.writeSkill('charts');
  sandbox.writeSkill('queues', 'triggers: [kafka]');
  sandbox.writeSkill('diary', 'triggers: [journal]', sandbox.config);

  const result = sandbox.runCli(['generate', '--write', '--json']);
  expect(result.exitCode).toBe(1);
  expect(JSON.parse(result.stdout).errors).toEqual([expect.stringContaining('no `claude` on the PATH')]);
  expect(sandbox.read(RULE_FILE)).toBe('skills:\n  - name: queues\n    trigger:\n      any: [kafka]\n');
  expect(sandbox.read('.claude/hooks/context-skills.local.yml')).toContain('name: diary');
  expect(sandbox.runCli(['generate', '--print-prompt']).stdout).toContain('{"name":"charts"');
});

test('exits 2 for an unknown skill', () => {
  const sandbox = createSandbox();
  sandbox.writeSkill('charts');
  expect(sandbox.runCli(['generate', 'chart'])).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('"charts"?'),
  });
});

test('SIGINT kills `claude`, and keeps the valid drafts', async () => {
  const sandbox = createSandbox();
  const pidFile = `${sandbox.root}/pid`;
  replaceClaude(sandbox, `echo $$ > ${pidFile}.tmp; mv ${pidFile}.tmp ${pidFile}; exec sleep 20`);
  sandbox.writeSkill('charts');
  sandbox.writeSkill('queues', 'triggers: [kafka]');

  const child = spawn(process.execPath, [CLI, 'generate', '--write'], { cwd: sandbox.project, env: sandbox.env });
  await vi.waitUntil(() => existsSync(pidFile), { timeout: 15_000 });
  child.kill('SIGINT');
  expect(await once(child, 'close')).toEqual([1, null]);
  expect(() => process.kill(Number(sandbox.read(pidFile)), 0)).toThrow('ESRCH');
  expect(sandbox.read(RULE_FILE)).toContain('name: queues');
});

test.each([
  ['exec sleep 20', 100, 'did not answer within the timeout of 0.1 s'],
  ['echo "unknown option" >&2; exit 1', 20_000, 'failed: unknown option'],
])('reports a `claude` that runs %j', async (script, timeoutMs, expectedError) => {
  const sandbox = createSandbox();
  replaceClaude(sandbox, script);
  const options = { timeoutMs, signal: new AbortController().signal, env: sandbox.env };
  expect((await runHeadlessClaude('x'.repeat(1e6), options)).error).toContain(expectedError);
});

test("prints the model's drafts if their temporary copy cannot be saved", () => {
  const sandbox = createSandbox();
  const message = { type: 'assistant', message: { content: [{ type: 'text', text: `skills:\n${HELM_RULE}` }] } };
  const answerPath = sandbox.write(`${sandbox.root}/answer.jsonl`, `${JSON.stringify(message)}\n`);
  replaceClaude(sandbox, `cat ${answerPath}; rm -r ${sandbox.tmp}`);
  sandbox.writeSkill('charts');
  expect(sandbox.runCli(['generate'])).toMatchObject({
    exitCode: 1,
    stdout: `skills:\n${HELM_RULE}`,
    stderr: expect.stringContaining('cannot save a copy of the drafts'),
  });
});
