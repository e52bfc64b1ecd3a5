import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { compilePattern } from '../../../src/regex/compile-regex.ts';
import { createSearcher } from '../../../src/regex/searcher.ts';
import { createConversation } from '../../support/engine.ts';
import { createMemoryProject } from '../../support/memory-project.ts';

async function findSpans(regex, text) {
  const spans = [];
  await createSearcher().search(regex, text, (...span) => {
    spans.push(span);
    return false;
  });
  return spans;
}

test('the native and linear engines return the same spans', async () => {
  const atoms = String.raw`a k s é Я ß σ あ 😀 . \s \S \w \W \d \n [^a] [a-z] [\u0080-\uffff] [^] \p{Script=Hiragana} \P{Lu} (a|) (a|ks) (?s:.) (?-i:k)`;
  const term = fc.oneof(
    fc
      .tuple(fc.constantFrom(...atoms.split(' ')), fc.constantFrom('', '', '+', '*', '?', '+?', '{2}'))
      .map((pair) => pair.join('')),
    fc.constantFrom('a', '^', '$', '\\b', '\\B', '|', '(?<!a)', '(?<=\\s)'),
  );
  const texts = fc.string({
    unit: fc.constantFrom(...'aakKsſ\u212aéÉяẞςあ😀1 \u00a0\r\n\u2028', '\ud800'),
    maxLength: 8,
  });
  await fc.assert(
    fc.asyncProperty(fc.array(term, { minLength: 1, maxLength: 4 }), texts, async (terms, text) => {
      const regex = await Promise.try(compilePattern, terms.join('')).catch(() => undefined);
      fc.pre(regex !== undefined);
      expect(await findSpans({ ...regex, safeLength: 0 }, text)).toEqual(await findSpans(regex, text));
    }),
    { seed: 1, numRuns: 3000 },
  );
});

test.each([
  ['error:.+\\n', 'fix error: 1\r\nnow', true],
  ['one\\ntwo', 'zero\r\none\r\ntwo', true],
  ['one\\r\\ntwo', 'one\r\ntwo', true],
  ['\\p{Script=Hiragana}+して', 'これをなおして', true],
  ['\\bécran\\b', 'corrige un écran vide', true],
  ['\\bтест\\b', 'запусти тест', true],
  ['\\bтест\\b', 'запусти тесты', false],
  ['\\bcaf\\b', 'un café', false],
  ['\\bapi\\b', 'caféのAPIを直して', true],
  ['x[\\u0080-\\uffff]', 'run xs', false],
])('pattern %j on %j is %s in a short and a long prompt', async (patterns, prompt, expected) => {
  const project = createMemoryProject([{ name: 'sample', trigger: { patterns } }]);
  for (const prefix of ['', `${'Some words. '.repeat(1000)}\n`]) {
    expect(await createConversation(project).sendPrompt(prefix + prompt)).toEqual(expected ? ['sample'] : []);
  }
});
