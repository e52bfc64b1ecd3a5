import { existsSync, rmSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import recordedPayloads from '../fixtures/host-payloads.json' with { type: 'json' };
import { runCommand } from '../support/cli.ts';
import { createSandbox } from '../support/index.ts';

const SETTINGS_PATHS = {
  codex: '.codex/hooks.json',
  copilot: '.github/hooks/context-skills.json',
  gemini: '.gemini/settings.json',
};
const HOOK_PATH = '.claude/hooks/context-skills.cjs';
const PROMPT_RULES = 'skills: [{ name: deploy, trigger: { any: rollout } }]\n';
const TOOL_RULES = 'skills: [{ name: deploy, trigger: { commands: echo } }]\n';

async function createProject(rules, ...initArgs) {
  const sandbox = createSandbox();
  // Validating Claude Code's settings starts it, which these tests do not need.
  rmSync(`${sandbox.bin}/claude`);
  sandbox.write('.claude/hooks/context-skills.yml', rules);
  for (const directory of ['.agents', '.claude'])
    sandbox.write(`${directory}/skills/deploy/SKILL.md`, '---\nname: deploy\ndescription: Deploys\n---\nBody\n');
  expect(await runCommand(sandbox, ['init', ...initArgs])).toMatchObject({ exitCode: 0, stderr: '' });
  return sandbox;
}

/** Runs the registered command of the payload's event in a shell, as the host does. */
function sendPayload(sandbox, host, payload, { env = {}, input = undefined, path = SETTINGS_PATHS[host] } = {}) {
  const { command } = JSON.parse(sandbox.read(path)).hooks[payload.hook_event_name][0].hooks[0];
  const text = input ?? JSON.stringify(payload).replaceAll('/ROOT', sandbox.root);
  const { exitCode, stdout } = sandbox.run('/bin/sh', ['-c', command], { input: text, env });
  expect(exitCode).toBe(0);
  return stdout;
}

describe.each(Object.keys(SETTINGS_PATHS))('%s', (host) => {
  const prompt = { ...recordedPayloads[host].prompt, prompt: 'start the rollout' };

  test('reports an invalid payload and a missing Node as a notice, with exit code 0', async () => {
    const sandbox = await createProject(PROMPT_RULES, '--host', host);
    expect(sendPayload(sandbox, host, prompt, { input: '{"hook' })).toContain('context-skills: failed');
    const output = JSON.parse(sendPayload(sandbox, host, prompt, { env: { PATH: sandbox.tmp } }));
    expect(output.systemMessage ?? output.message).toContain('the hook did not run');
    expect(sendPayload(sandbox, host, recordedPayloads[host].write, { env: { PATH: sandbox.tmp } })).toBe('');
  });

  test('--prompts-only survives a plain init, and check compares it with the rules', async () => {
    const sandbox = await createProject(PROMPT_RULES, '--host', host);
    const fullSettings = sandbox.read(SETTINGS_PATHS[host]);
    const suggestion = await runCommand(sandbox, ['check', '--strict']);
    expect(suggestion).toMatchObject({ exitCode: 0, stdout: expect.stringContaining('--prompts-only') });

    await runCommand(sandbox, ['init', '--host', host, '--prompts-only']);
    expect((await runCommand(sandbox, ['init', '--host', host])).stdout).toContain('only for prompts');
    expect(sandbox.read(SETTINGS_PATHS[host])).not.toMatch(/Bash|run_shell_command|mcp_/);
    sandbox.write('.claude/hooks/context-skills.yml', TOOL_RULES);
    const { findings } = JSON.parse((await runCommand(sandbox, ['check', '--json'])).stdout);
    expect(findings).toMatchObject([{ kind: 'never-fires', level: 'error' }]);

    await runCommand(sandbox, ['init', '--host', host, '--no-prompts-only']);
    expect(JSON.parse(sandbox.read(SETTINGS_PATHS[host]))).toEqual(JSON.parse(fullSettings));
    expect(sendPayload(sandbox, host, recordedPayloads[host].shell)).toContain('skill=\\"deploy\\"');
  });
});

test('Claude Code has a --prompts-only mode too', async () => {
  const sandbox = await createProject(TOOL_RULES, '--prompts-only');
  await runCommand(sandbox, ['init']);
  expect(sandbox.read('.claude/settings.json')).not.toMatch(/Bash|Read|mcp_|Batch/);
  const { findings } = JSON.parse((await runCommand(sandbox, ['check', '--json'])).stdout);
  expect(findings).toMatchObject([{ kind: 'never-fires' }]);
});

test('uninstall restores each settings file, and keeps the hook file while a host uses it', async () => {
  const sandbox = await createProject(PROMPT_RULES, '--host', 'copilot');
  const originals = {
    [SETTINGS_PATHS.codex]: '{ "hooks": {} }\n',
    [SETTINGS_PATHS.gemini]: '\ufeff{\r\n\t// Comment\r\n\t"ui": { "theme": "dark" }\r\n}\r\n',
  };
  for (const [path, text] of Object.entries(originals)) sandbox.write(path, text);
  await runCommand(sandbox, ['init', '--host', 'claude', '--host', 'codex', '--host', 'gemini']);
  expect(sandbox.read(SETTINGS_PATHS.gemini)).toContain('BeforeAgent');

  await runCommand(sandbox, ['uninstall', '--host', 'claude', '--host', 'copilot']);
  const paths = ['.claude/settings.json', SETTINGS_PATHS.copilot, HOOK_PATH];
  expect(paths.filter((path) => existsSync(`${sandbox.project}/${path}`))).toEqual([HOOK_PATH]);
  await runCommand(sandbox, ['uninstall']);
  expect(existsSync(`${sandbox.project}/${HOOK_PATH}`)).toBe(false);
  for (const [path, text] of Object.entries(originals)) expect(sandbox.read(path)).toBe(text);
});

test("a personal hook ignores the project's message", async () => {
  const rules = 'skills: [{ name: deploy, message: CUSTOM, trigger: { any: hello } }]\n';
  const sandbox = await createProject(rules, '--host', 'codex', '--user');
  const payload = { ...recordedPayloads.codex.prompt, prompt: 'hello' };
  const output = JSON.parse(sendPayload(sandbox, 'codex', payload, { path: `${sandbox.home}/.codex/hooks.json` }));
  expect(output.hookSpecificOutput.additionalContext).toContain('skill="deploy"');
  expect(output.systemMessage).toContain('trustedProjects');
});

test('Gemini ignores the text of referenced files, and an automatic PreCompress', async () => {
  const sandbox = await createProject(PROMPT_RULES, '--host', 'gemini', '--runtime', 'bun');
  const { prompt, load, autoCompress } = recordedPayloads.gemini;
  const send = (payload) => sendPayload(sandbox, 'gemini', payload);
  const sendRequest = (timestamp) => send({ ...prompt, prompt: 'start the rollout', timestamp });
  expect(send({ ...prompt, prompt: prompt.prompt.replace('\nhello', '\nstart the rollout') })).toBe('');
  send(load);
  send(autoCompress);
  expect(sendRequest('1')).toBe('');
  send({ ...autoCompress, trigger: 'manual' });
  expect(sendRequest('2')).toContain('activate_skill');
});

test('Copilot takes an expanded /name as a load, and not as a request', async () => {
  const sandbox = await createProject(PROMPT_RULES, '--host', 'copilot');
  const send = (text) => sendPayload(sandbox, 'copilot', { ...recordedPayloads.copilot.prompt, prompt: text });
  expect(send('start the rollout')).toContain('additionalContext');
  expect(send('<skill-context name="deploy">\nStart the rollout.\n</skill-context>')).toBe('');
  expect(send('continue the rollout')).toBe('');
});

test('check names the hosts that lack a skill', async () => {
  const sandbox = await createProject(PROMPT_RULES, '--host', 'codex', '--host', 'copilot', '--host', 'gemini');
  rmSync(`${sandbox.project}/.agents`, { recursive: true });
  const { findings } = JSON.parse((await runCommand(sandbox, ['check', '--json'])).stdout);
  expect(findings).toMatchObject([{ kind: 'unknown-skill', message: expect.stringMatching(/^Codex, Gemini CLI: /) }]);
});

test('check suggests generate only for a skill that generate finds', async () => {
  const sandbox = await createProject(PROMPT_RULES, '--host', 'codex');
  const skillText = '---\nname: charts\ndescription: Edits charts\n---\nBody\n';
  sandbox.write('.agents/skills/charts/SKILL.md', skillText);
  expect((await runCommand(sandbox, ['check'])).stdout).toContain('1 skill has no rule. `context-skills list`');
  sandbox.write('.claude/skills/charts/SKILL.md', skillText);
  expect((await runCommand(sandbox, ['check'])).stdout).toContain('generate --write');
});
