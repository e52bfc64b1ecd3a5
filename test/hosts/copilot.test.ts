import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createSandbox } from '../support/index.ts';
import { downgradeHandlers } from '../support/legacy-settings.ts';
import { copilotDriver, createShellStep, runCopilot } from './support/copilot.ts';
import { createHostProject, defineHostSuite, listHints } from './support/host-suite.ts';

defineHostSuite('copilot', copilotDriver);

test('the hook runs when Copilot starts in a subdirectory', async () => {
  const sandbox = createHostProject('copilot');
  sandbox.write('src/a.txt', '');
  const { requests } = await runCopilot(sandbox, { prompts: ['deploy the site'], cwd: `${sandbox.project}/src` });
  expect(requests.map(listHints)).toEqual([['deploy']]);
});

async function runShellTool(sandbox) {
  const script = [createShellStep('touch output.txt')];
  const { requests, events } = await runCopilot(sandbox, { prompts: ['create a file'], script });
  return {
    wasExecuted: existsSync(`${sandbox.project}/output.txt`),
    toolResult: requests.at(-1).messages.findLast(({ role }) => role === 'tool').content,
    outcomes: events.filter(({ type }) => type === 'tool.execution_complete').map(({ data }) => data.success),
  };
}

test('Copilot runs tool calls in a project where init registered the Claude Code hook', async () => {
  const sandbox = createSandbox();
  expect(sandbox.runCli(['init']).exitCode).toBe(0);
  expect(await runShellTool(sandbox)).toMatchObject({ wasExecuted: true, outcomes: [true] });
});

test('Copilot denies tool calls under the 0.1.0 handlers, until init upgrades them', async () => {
  const sandbox = createSandbox();
  sandbox.runCli(['init']);
  downgradeHandlers(sandbox);
  expect(await runShellTool(sandbox)).toEqual({
    wasExecuted: false,
    toolResult: expect.stringMatching(/denied.*hook/is),
    outcomes: [false],
  });

  sandbox.runCli(['init']);
  expect(await runShellTool(sandbox)).toMatchObject({ wasExecuted: true, outcomes: [true] });
});

test("a subagent's task is a prompt, and a patch is an edit", async () => {
  const input = { name: 'worker', agent_type: 'general-purpose', description: 'Deploy', prompt: 'deploy the site' };
  const patch = '*** Begin Patch\n*** Add File: a.css\n+x\n*** End Patch';
  const script = [{ tool: 'task', input }, 'done', { tool: 'apply_patch', input: { input: patch } }];
  const { requests } = await runCopilot(createHostProject('copilot'), { prompts: ['hello'], script, model: 'gpt-5.4' });
  expect(requests.map(listHints)).toEqual([[], ['deploy'], [], ['styles']]);
});
