import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { analyzeScript } from '../../../src/shell/analyze-script.ts';

const SYNTAX = [...'{}$()"\'`\\<>|&;#\n ', '${', '$(', '${{', '}}', '<<', 'a'];

test('no argument syntax hides the command that precedes it, or throws', async () => {
  const suffix = fc.string({ unit: fc.constantFrom(...SYNTAX), maxLength: 12 });
  await fc.assert(
    fc.property(suffix, (text) => {
      expect(analyzeScript({ text: `git commit -m ${text}`, dialect: 'posix' }).runsCommand('git commit')).toBe(true);
    }),
    // biome-ignore lint/suspicious/noTemplateCurlyInString: shell syntax
    { seed: 1, numRuns: 5000, examples: [['"${{}}"']] },
  );
});
