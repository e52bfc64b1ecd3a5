import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { prompts, ruleLists } from '../../support/arbitraries.ts';
import { createSandboxWithRules, runHook } from '../../support/index.ts';
import { createPayloads } from '../../support/payloads.ts';

test('the dry run and the hook return the same context, with a cold cache and a warm one', async () => {
  const sandbox = createSandboxWithRules([]);
  await fc.assert(
    fc.property(ruleLists, fc.array(prompts, { minLength: 3, maxLength: 3 }), (skills, samples) => {
      sandbox.writeRules(stringify({ skills }));
      const hookContexts = samples.map(
        (prompt) => runHook(sandbox, createPayloads(sandbox.project).prompt(prompt)).context ?? null,
      );
      const { stdout } = sandbox.runCli(['match', '--jsonl'], {
        input: samples.map((prompt) => JSON.stringify({ prompt })).join('\n'),
      });
      expect(
        stdout
          .trim()
          .split('\n')
          .map((line) => JSON.parse(line).context),
      ).toEqual(hookContexts);
    }),
    { seed: 4, numRuns: 6 },
  );
});
