import { expect, test } from 'vitest';
import { runCommand } from '../../support/cli.ts';
import { createSandboxWithRules } from '../../support/index.ts';

const RULES = [
  { name: 'orm', trigger: { files: '*.ts', content: 'prisma' } },
  { name: 'design', trigger: { tools: 'mcp__figma__*' } },
  { name: 'release', trigger: { asks: 'deploy' } },
];

test.each([
  [['--file', 'a.ts', '--content', 'import prisma'], /^orm .*prisma/],
  [['--file', 'a.ts', '--content', 'let a'], /orm +no matching file has text that matches prisma/],
  [['--tool', 'mcp__figma__get_frame'], /^design .*mcp__figma__\*/],
  [['--tool', 'mcp__github__get_issue'], /design +no tool name matches mcp__figma__\*/],
  [['--previous-reply', 'Shall I deploy it?', 'yes'], /^release .*accepts an offer in the previous reply/s],
  [['--previous-reply', 'Shall I deploy it?', 'no'], /release +none of these is in the prompt: deploy/],
])('match --explain %j', async (args, expected) => {
  const { exitCode, stdout } = await runCommand(createSandboxWithRules(RULES), ['match', '--explain', ...args]);
  expect(stdout).toMatch(expected);
  expect(exitCode).toBe(0);
});

test('--content without --file is a usage error', async () => {
  const { exitCode, stderr } = await runCommand(createSandboxWithRules(RULES), ['match', '--content', 'a', 'hello']);
  expect(stderr).toContain('`content` needs a file');
  expect(exitCode).toBe(2);
});
