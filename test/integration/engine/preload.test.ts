import { rmSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { runCommand } from '../../support/cli.ts';
import { createSandboxWithRules, runHook } from '../../support/index.ts';
import { createPayloads } from '../../support/payloads.ts';

const RULE = { name: 'charts', preload: true, trigger: { any: 'helm' } };

test.each([
  ['notes.md', { preloaded: false, preloadReason: 'its SKILL.md links outside the skill' }],
  ['.claude/skills/charts/README.md', { preloaded: true }],
])('a SKILL.md that links to %s gives %j', async (target, expected) => {
  const sandbox = createSandboxWithRules([RULE]);
  const path = `${sandbox.project}/.claude/skills/charts/SKILL.md`;
  rmSync(path);
  symlinkSync(sandbox.write(target, 'Linked text.'), path);
  const { skills, context } = JSON.parse((await runCommand(sandbox, ['match', '--json', 'helm'])).stdout);
  expect(skills).toMatchObject([expected]);
  expect(context.includes('Linked text.')).toBe(expected.preloaded);
});

test("a personal installation ignores a project's `preload` until the project is trusted", async () => {
  const sandbox = createSandboxWithRules([RULE]);
  await runCommand(sandbox, ['init', '--user']);
  const file = `${sandbox.config}/hooks/context-skills.cjs`;
  const sendPrompt = () => runHook(sandbox, createPayloads(sandbox.project).prompt('helm'), { file });
  const { context, notice } = sendPrompt();
  expect(context).toContain('invoke the Skill tool with skill="charts"');
  expect(context).not.toContain('Steps.');
  expect(notice).toMatch(/preload.*trustedProjects/s);
  sandbox.writeRules({ trustedProjects: [sandbox.project] }, sandbox.config);
  expect(sendPrompt().context).toContain('Steps.');
});
