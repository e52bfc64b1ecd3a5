import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createConversation } from '../../support/engine.ts';
import { createMemoryProject } from '../../support/memory-project.ts';

// The cases are model-labelled.
const cases = ['keywords', 'more-keywords'].flatMap((name) =>
  readFileSync(`test/fixtures/${name}.jsonl`, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line)),
);

test.each(cases)('$kind: $prompt', async ({ skill: name = 'sample', trigger, prompt, fires }) => {
  expect(await createConversation(createMemoryProject([{ name, trigger }])).sendPrompt(prompt)).toEqual(
    fires ? [name] : [],
  );
});
