import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parsePrompt } from '../../../src/prompt/prompt.ts';
import { createConversation } from '../../support/engine.ts';
import { createMemoryProject } from '../../support/memory-project.ts';

// The cases are model-labelled. Those with a shell command or a skill's name belong to other tests.
const cases = ['reported', 'language-cases']
  .flatMap((name) => readFileSync(`test/fixtures/${name}.jsonl`, 'utf8').trim().split('\n'))
  .map((line) => JSON.parse(line))
  .filter(({ kind, command }) => !command && !kind.startsWith('skill-'));

test.each(cases)('$kind: $prompt', async ({ trigger, prompt, fires }) => {
  const conversation = createConversation(createMemoryProject([{ name: 'sample', trigger }]));
  expect(await conversation.sendPrompt(prompt)).toEqual(fires ? ['sample'] : []);
});

test("finds the command after a wrapper's block", () => {
  expect(parsePrompt('<system_instruction>\nBe brief.\n</system_instruction>\n\n/deploy now').command).toBe('deploy');
});
