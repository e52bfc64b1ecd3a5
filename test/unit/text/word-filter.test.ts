import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { createWordFilter } from '../../../src/text/word-filter.ts';

test('rejects exactly the stems whose leading letters start no word', async () => {
  const createText = (maxLength) => fc.string({ unit: fc.constantFrom(...'abc é1-'), minLength: 1, maxLength });
  const property = fc.property(createText(40), createText(4), (text, stem) => {
    const prefix = /^[a-z]*/.exec(stem)[0];
    const expected = new RegExp(`(?<![a-z])${prefix}`).test(text);
    expect(createWordFilter(text.padEnd(5000))(stem)).toBe(expected);
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});
