import { expect, test } from 'vitest';
import { createConversation } from '../../support/engine.ts';
import { createMemoryProject } from '../../support/memory-project.ts';

const SKILL_PATH = '.claude/skills/deploy/SKILL.md';

test.each([
  [`cat ${SKILL_PATH}`, true],
  [`cat < ${SKILL_PATH}`, true],
  [`sudo sed -n 1,200p ${SKILL_PATH}`, true],
  [`grep -n rollout ${SKILL_PATH} | head`, false],
  [`wc -l ${SKILL_PATH}; cat README.md`, false],
  [`sed -i s/a/b/ ${SKILL_PATH}`, false],
])('%j loads the skill: %s', async (command, isLoaded) => {
  const conversation = createConversation(createMemoryProject([{ name: 'deploy', trigger: { any: 'rollout' } }]));
  await conversation.send(conversation.bash(command));
  expect(await conversation.sendPrompt('start the rollout')).toEqual(isLoaded ? [] : ['deploy']);
});
