import { cpSync } from 'node:fs';
import { expect, test } from 'vitest';
import { runCommand } from '../../support/cli.ts';
import { createSandbox } from '../../support/index.ts';

const RULES = `skills:
  - name: broad
    group: g
    priority: 1
    trigger: {any: helm}
    examples:
      silent: [a helm chart]
  - name: narrow
    group: g
    trigger: [{any: chart}, {any: values, commands: helm upgrade}, {files: Chart.yaml}]
    examples:
      fire:
        - draw a chart
        - {prompt: new values, command: helm upgrade web}
        - {files: web/Chart.yaml}
        - a helm chart
`;

test('a failure prints its location, the prompt and the reason, including a group conflict', async () => {
  const sandbox = createSandbox();
  sandbox.writeRules(RULES);
  expect(await runCommand(sandbox, ['test'])).toMatchObject({
    exitCode: 1,
    stdout: `.claude/hooks/context-skills.yml:7: broad should stay silent
  prompt: a helm chart
  reason: it fired (keywords: helm)

.claude/hooks/context-skills.yml:16: narrow should fire
  prompt: a helm chart
  reason: broad is the better match in the group "g"; selected: broad

5 examples: 3 passed, 2 failed
`,
  });
});

test("personal skills, rules and CONTEXT_SKILLS do not change the project's result", async () => {
  const sandbox = createSandbox();
  sandbox.writeRules(RULES);
  const baselineResult = await runCommand(sandbox, ['test', '--json']);
  sandbox.writeSkill('narrow', 'disable-model-invocation: true', sandbox.config);
  sandbox.writeRules(
    { maxSkills: 1, skills: [{ name: 'mine', priority: 9, trigger: { any: 'chart' } }] },
    sandbox.config,
  );
  expect(await runCommand(sandbox, ['test', '--json'], { env: { CONTEXT_SKILLS: 'off' } })).toEqual(baselineResult);
  expect(JSON.parse(baselineResult.stdout)).toMatchObject({ passed: 3, failed: 2 });
});

test("the example project's examples pass", async () => {
  const sandbox = createSandbox();
  cpSync('config/example', sandbox.project, { recursive: true });
  expect(await runCommand(sandbox, ['test'])).toMatchObject({
    exitCode: 0,
    stdout: '10 examples: 10 passed, 0 failed\n',
  });
});

test("the starter file's examples pass when its rules are uncommented", async () => {
  const sandbox = createSandbox();
  await runCommand(sandbox, ['init']);
  sandbox.writeRules(sandbox.read('.claude/hooks/context-skills.yml').replace(/^ {2}# (?=- | )/gm, '  '));
  expect(await runCommand(sandbox, ['test'])).toMatchObject({
    exitCode: 0,
    stdout: '4 examples: 4 passed, 0 failed\n',
  });
});

test('examples can set `content`, `tool` and `previousReply`', async () => {
  const sandbox = createSandbox();
  sandbox.writeRules(`skills:
  - name: orm
    trigger: [{files: '*.ts', content: prisma}, {tools: mcp__db__*}, {asks: migrate}]
    examples:
      fire:
        - {files: a.ts, content: import prisma}
        - {tool: mcp__db__query}
        - {prompt: 'yes', previousReply: 'Shall I migrate the database?'}
        - use the orm skill
      silent:
        - {files: a.ts, content: import react}
        - {tool: mcp__figma__export}
        - {prompt: 'yes', previousReply: 'Shall I commit this?'}
`);
  expect(await runCommand(sandbox, ['test'])).toMatchObject({
    exitCode: 0,
    stdout: '7 examples: 7 passed, 0 failed\n',
  });
});
