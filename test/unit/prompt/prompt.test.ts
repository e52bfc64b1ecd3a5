import { expect, test } from 'vitest';
import { parsePrompt } from '../../../src/prompt/prompt.ts';
import { findSkillMention } from '../../../src/prompt/skill-mentions.ts';

test.each([
  ['<task-notification>done</task-notification>', true],
  ['\n<cross-session-message from="a">hi', true],
  ['<system-reminder>a</system-reminder> Deploy it', false],
  ['What is <task-notification>?', false],
])('detects whether %j is an automated message: %s', (text, expected) => {
  expect(parsePrompt(text).isAutomated).toBe(expected);
});

test.each([
  ['/deploy staging', 'deploy'],
  [' /ops:deploy', 'ops:deploy'],
  ['/翻訳　これ', '翻訳'],
  ['/srv/shop is ready', undefined],
  ['Run /deploy', undefined],
])('parses the slash command of %j as %s', (text, command) => {
  expect(parsePrompt(text).command).toBe(command);
});

test.each([
  ['What does the ship-it skill do?', true],
  ['why did the ship it skill fire', true],
  ['The "ship-it" skill keeps firing', true],
  ['When does /ship-it run?', true],
  ['ship-itスキルは何をするの', true],
  ['为什么ship-it技能被触发了', true],
  ['ship-it 스킬이 왜 실행됐어', true],
  ['Can you use the ship-it skill?', false],
  ['ship-itスキルで出してくれる？', false],
  ['Why did the ship-it skill fire? Anyway, ship it.', false],
  ['What does the other skill do?', false],
  ['How do I ship it?', false],
])('detects whether %j only asks about the skill: %s', (text, expected) => {
  expect(findSkillMention(parsePrompt(text), 'ops:ship-it')?.kind === 'discussed').toBe(expected);
});
