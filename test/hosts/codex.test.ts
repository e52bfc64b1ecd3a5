import { expect, test } from 'vitest';
import { codexDriver, runCodex } from './support/codex.ts';
import { createHostProject, defineHostSuite, listHints } from './support/host-suite.ts';

defineHostSuite('codex', codexDriver);

test('$name loads a skill until compaction, in a subdirectory too', async () => {
  const sandbox = createHostProject('codex');
  sandbox.write('src/a.txt', '');
  const prompts = ['$deploy', 'deploy the site', '/compact', 'deploy the site'];
  const { requests } = await runCodex(sandbox, { prompts, cwd: `${sandbox.project}/src` });
  expect(requests.map(listHints)).toEqual([[], [], [], ['deploy']]);
  expect(JSON.stringify(requests.at(-1))).toContain(`${sandbox.project}/.agents/skills/deploy/SKILL.md`);
});

test('a skill that is disabled or manual-only is not named', async () => {
  const sandbox = createHostProject('codex');
  sandbox.write('.agents/skills/release/agents/openai.yaml', 'policy:\n  allow_implicit_invocation: false\n');
  const path = JSON.stringify(`${sandbox.project}/.agents/skills/deploy/SKILL.md`);
  const config = `[[skills.config]]\npath = ${path}\nenabled = false\n`;
  const { requests, skills } = await runCodex(sandbox, { prompts: ['deploy and release on kubernetes'] }, config);
  expect(skills.find(({ name }) => name === 'deploy').enabled).toBe(false);
  expect(requests.map(listHints)).toEqual([['unrelated']]);
});
