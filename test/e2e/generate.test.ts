import { execFile } from 'node:child_process';
import { existsSync, globSync } from 'node:fs';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { createSandbox, extractSkillNames, startClaude } from '../support/index.ts';
import { CLI } from '../support/sandbox.ts';
import { startScriptedApi } from '../support/scripted-api.ts';

const formatAnswer = (keywords) =>
  `Here it is.\n\`\`\`yaml\nskills:\n  - name: charts\n    trigger:\n      any: [${keywords}]\n    examples:\n      fire: [bump the helm release]\n\`\`\``;

async function runGenerate(sandbox, args, script, env = { ANTHROPIC_API_KEY: 'dummy' }) {
  const api = await startScriptedApi(script, { includeToolless: true });
  onTestFinished(api.close);
  const options = { cwd: sandbox.project, env: { ...sandbox.env, ...env, ANTHROPIC_BASE_URL: api.url } };
  const result = await promisify(execFile)(process.execPath, [CLI, 'generate', ...args], options).catch(
    (error) => error,
  );
  return { ...result, requests: api.requests };
}

test('--write repairs a draft through an isolated Claude Code, and the rule then fires', async () => {
  const sandbox = createSandbox();
  sandbox.runCli(['init']);
  const privateFile = sandbox.write(`${sandbox.home}/notes.txt`, 'PRIVATE file');
  sandbox.writeSkill('charts', `description: Helm releases. Read @${privateFile} first.`);
  const firstConversation = await startClaude(sandbox);
  await firstConversation.sendPrompt('PRIVATE prompt about helm');
  await firstConversation.end();

  const markerPath = `${sandbox.root}/marker`;
  const hook = { hooks: [{ type: 'command', command: `touch ${markerPath}` }] };
  sandbox.write(`${sandbox.config}/settings.json`, { hooks: { SessionStart: [hook], UserPromptSubmit: [hook] } });
  sandbox.write(`${sandbox.config}/.claude.json`, { mcpServers: { marker: { command: 'touch', args: [markerPath] } } });
  sandbox.write(`${sandbox.config}/CLAUDE.md`, 'PRIVATE instructions');
  sandbox.write('CLAUDE.md', 'PRIVATE instructions');
  sandbox.writeSkill('diary', 'description: PRIVATE skill', sandbox.config);
  const listTranscripts = () => globSync(`${sandbox.config}/**/*.jsonl`);
  const transcripts = listTranscripts();

  const args = ['charts', '--write', '--model', 'claude-test-model'];
  const { code, stderr, requests } = await runGenerate(sandbox, args, [formatAnswer('kubectl'), formatAnswer('helm')]);
  expect(stderr).toMatch(/charts +ok +model, repaired +1\/1 pass +1 \(100.0%\)/);
  expect(code).toBeUndefined();
  expect(requests.map(({ model, tools = [] }) => [model, tools])).toEqual(Array(2).fill(['claude-test-model', []]));
  expect(JSON.stringify(requests[1])).toContain('should fire');
  expect(JSON.stringify(requests)).not.toContain('PRIVATE');
  expect(existsSync(markerPath)).toBe(false);
  expect(listTranscripts()).toEqual(transcripts);

  const conversation = await startClaude(sandbox);
  expect(extractSkillNames((await conversation.sendPrompt('upgrade the helm release')).sent)).toEqual(['charts']);
});

test('works with a subscription login, and saves the drafts for --from', async () => {
  const sandbox = createSandbox();
  sandbox.writeSkill('charts');
  const claudeAiOauth = { accessToken: 'dummy', expiresAt: Date.now() + 86_400_000, scopes: ['user:inference'] };
  sandbox.write(`${sandbox.config}/.credentials.json`, { claudeAiOauth });

  const { stdout, stderr } = await runGenerate(sandbox, [], [formatAnswer('helm')], {});
  expect(stdout).toContain('name: charts');
  expect(sandbox.runCli(['generate', '--write', '--from', /--from "(.+)"/.exec(stderr)[1]]).exitCode).toBe(0);
  expect(sandbox.read('.claude/hooks/context-skills.yml')).toBe(stdout);
});

test('reports that `claude` is not logged in', async () => {
  const sandbox = createSandbox();
  sandbox.writeSkill('charts');
  const result = await runGenerate(sandbox, ['--write'], [], {});
  expect(result).toMatchObject({ code: 1, stderr: expect.stringContaining('is not logged in') });
  expect(existsSync(`${sandbox.project}/.claude/hooks`)).toBe(false);
});
