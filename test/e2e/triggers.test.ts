import { existsSync, globSync, readFileSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { withSkillTriggers } from '../../dist/sdk.js';
import { runCommand } from '../support/cli.ts';
import { extractSkillNames } from '../support/index.ts';
import { useSharedConversation } from '../support/shared-conversation.ts';
import { createAgentStep, createBashStep, createSkillStep } from '../support/steps.ts';

const RULES = [
  { name: 'deploy', trigger: { asks: 'deploy' } },
  { name: 'migrations', enforce: true, trigger: { files: '*.sql' } },
  { name: 'charts', preload: true, trigger: [{ any: 'helm' }, { commands: 'echo chart' }] },
];
const CHARTS_BODY = 'Pin every chart version.';
const countBodies = (request) => JSON.stringify(request.messages).split(CHARTS_BODY).length - 1;

describe.each([
  ['command hook', []],
  ['plugin', ['--in-process']],
  ['Agent SDK', undefined],
])('%s', (_, initFlags) => {
  const shared = useSharedConversation({ sdk: initFlags ? undefined : withSkillTriggers }, async (sandbox) => {
    for (const { name } of RULES) sandbox.writeSkill(name);
    sandbox.write('.claude/skills/charts/SKILL.md', `---\ndescription: Charts.\n---\n${CHARTS_BODY}\n`);
    sandbox.writeRules({ skills: RULES });
    sandbox.writeRules({ trustedProjects: [sandbox.project], skills: [] }, sandbox.config);
    if (initFlags) expect((await runCommand(sandbox, ['init', ...initFlags])).exitCode).toBe(0);
  });

  const getSelectedNames = async (prompt, script = []) =>
    extractSkillNames((await shared.conversation.sendPrompt(prompt, script)).sent);

  /** The host flushes the transcript about 100 ms after a turn, and a test types faster than a user. */
  async function waitForTranscript(text) {
    const sessionId = shared.conversation.events.findLast(({ type }) => type === 'result').session_id;
    await vi.waitUntil(
      () =>
        globSync(`${shared.sandbox.config}/projects/*/${sessionId}.jsonl`).some((path) =>
          readFileSync(path, 'utf8').includes(text),
        ),
      { timeout: 10_000, interval: 10 },
    );
  }

  test('enforce denies a shell write once, and never a write to another file', async () => {
    const { sandbox, conversation } = shared;
    expect(await getSelectedNames('one', [createBashStep('echo a.sql > notes.txt')])).toEqual([]);
    expect(sandbox.read('notes.txt')).toBe('a.sql\n');

    const writeStep = createBashStep("cat > a.sql <<'SQL'\nselect 1;\nSQL");
    const { sent } = await conversation.sendPrompt('two', [writeStep]);
    expect(sent).toMatch(/skill="migrations".*This call was not run/s);
    expect(existsSync(`${sandbox.project}/a.sql`)).toBe(false);

    expect((await conversation.sendPrompt('three', [writeStep])).sent).not.toContain('This call was not run');
    expect(sandbox.read('a.sql')).toBe('select 1;\n');
  });

  test('"yes" accepts an offer, but "no" does not', async () => {
    for (const [reply, offer, expected] of [
      ['no', 'Shall I deploy the API?', []],
      ['yes', 'Shall I deploy the site?', ['deploy']],
    ]) {
      expect(await getSelectedNames('fix the typo', [`Fixed. ${offer}`])).toEqual([]);
      await waitForTranscript(offer);
      expect(await getSelectedNames(reply)).toEqual(expected);
    }
  });

  test.each([
    ['Deploy the site', ['deploy']],
    ['Count the files', []],
  ])('the subagent with the task "%s" is told %j, and its parent nothing', async (task, expected) => {
    const { conversation } = shared;
    await conversation.sendPrompt('delegate it', [createAgentStep(task), 'subagent result']);
    const [subagentText, parentText] = conversation.api.requests
      .slice(-2)
      .map(({ messages }) =>
        JSON.stringify(messages.filter(({ role }) => role !== 'assistant')).replaceAll('\\"', '"'),
      );
    expect(subagentText).toContain(task);
    expect(subagentText).not.toContain('delegate it');
    expect(extractSkillNames(subagentText)).toEqual(expected);
    expect(parentText).toContain('subagent result');
    expect(extractSkillNames(parentText)).toEqual([]);
  });

  test('a preloaded skill is in the first API request, and is not repeated', async () => {
    const { conversation } = shared;
    const firstIndex = conversation.api.requests.length;
    for (const prompt of ['fix the typo', 'update the helm values', 'helm again'])
      await conversation.sendPrompt(prompt);
    const requests = conversation.api.requests.slice(firstIndex);
    expect(requests.map(countBodies)).toEqual([0, 1, 1]);
    expect(JSON.stringify(requests.at(-1).messages).match(/skill=\\"charts/g)).toHaveLength(1);
  });

  test.each([
    ['Update the helm values', true],
    ['Update the values', false],
  ])('a subagent with the task "%s" gets a preloaded skill once; in its task: %s', async (task, expected) => {
    const { sandbox, conversation } = shared;
    const waitStep = createBashStep(
      `until grep -qs '${task}' ${sandbox.config}/projects/*/*/subagents/*.jsonl; do sleep 0.01; done`,
    );
    await conversation.sendPrompt('delegate it', [createAgentStep(task), waitStep, createBashStep('echo chart')]);
    const [firstRequest, , lastRequest] = conversation.api.requests.slice(-4);
    expect([firstRequest, lastRequest].map(countBodies)).toEqual([expected ? 1 : 0, 1]);
  });

  // The SDK's `query` has no request that rewinds a conversation.
  test.skipIf(!initFlags).each([
    ['the turn that loaded it', 'deploy it', [createSkillStep('deploy')], ['deploy']],
    ['a later turn', 'fix the typo', [], []],
  ])('after a rewind of %s, a skill is selected as expected', async (_, prompt, script, expected) => {
    const { conversation } = shared;
    await conversation.sendPrompt('hello', script.length > 0 ? [] : [createSkillStep('deploy')]);
    await conversation.rewind((await conversation.sendPrompt(prompt, script)).promptId);
    await waitForTranscript('"rewound":true');
    expect(await getSelectedNames('deploy again')).toEqual(expected);
  });
});
