import { expect, test } from 'vitest';
import { findFileReferences } from '../../../src/prompt/file-references.ts';
import { findKeyword } from '../../../src/prompt/find-keyword.ts';
import { parsePrompt } from '../../../src/prompt/prompt.ts';
import { compileKeyword } from '../../../src/text/keyword.ts';
import { findHit, getMatchStatus } from './find-hits.ts';

const repeatToMegabyte = (unit: string) => unit.repeat(1_000_000 / Buffer.byteLength(unit));

test.each([
  'many plain words ',
  '"a b" ',
  '「',
  " 'a",
  '<a> ',
  '<a b',
  'a/',
  'src/deploy.ts ',
  'https://a,',
  'ﾃﾞﾌﾟ',
  'コンテスト',
  'a',
  ' ',
  '\n',
  "don't ",
  "Don't deploy. ",
  'the deploy was ',
  "don't deploy ",
  'deployしないで。',
  'deploy',
  'no hagas deploy, ',
  'Do not: deploy\n',
  'a.deploy.',
])('finds a request after 1 MB of %j', (unit) => {
  const text = `${repeatToMegabyte(unit)}\nNow deploy it.`;
  expect(findHit('deploy', text, 'asks')).toEqual({ start: text.length - 10, end: text.length - 4 });
});

test.each([
  ['```\n', 'code'],
  ['<system-reminder>', 'tag'],
])('an unclosed %j masks the following 1 MB', (opener, expectedStatus) => {
  expect(getMatchStatus('deploy', opener + repeatToMegabyte('deploy '))).toBe(expectedStatus);
});

test('finds the 2 of 10,000 keywords that occur in 1 MB', () => {
  const prompt = parsePrompt(`${repeatToMegabyte('word words ')}word77x and word9999x`);
  const keywords = Array.from({ length: 10_000 }, (_, i) => compileKeyword(`word${i}x`));
  expect(keywords.filter((keyword) => findKeyword(prompt, keyword, 'typed')).map(({ text }) => text)).toEqual([
    'word77x',
    'word9999x',
  ]);
});

test('deduplicates a path that repeats for 1 MB', () => {
  expect(findFileReferences(parsePrompt(repeatToMegabyte('src/a.ts '))).typed).toHaveLength(1);
});
