import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { findFileReferences } from '../../../src/prompt/file-references.ts';
import { findKeyword } from '../../../src/prompt/find-keyword.ts';
import { classifyPatternMatch, getPatternInput, getRequestText } from '../../../src/prompt/hits.ts';
import { parsePrompt } from '../../../src/prompt/prompt.ts';
import { findSkillMention } from '../../../src/prompt/skill-mentions.ts';
import { compileKeyword } from '../../../src/text/keyword.ts';
import { createSubstringSearch } from '../../../src/text/substring-search.ts';
import { findHit, getMatchStatus } from './find-hits.ts';

const RUN_OPTIONS = { seed: 7, numRuns: 1000 };
const KEYWORDS = ['deploy', 'dep*', 'pull request', '.net', 'ログ', 'デプロイ', '翻訳', '部署', '배포'];
const PROSE = [
  ...KEYWORDS,
  ...["don't", 'can you', 'the', 'it', 'and', 'if', 'failed', 'without'],
  ...['して', 'しないで', 'を', '不要', '하지 마', 'skill', 'ﾃﾞﾌﾟﾛｲ'],
  ...['İ', '…', '\u0301', '\u200b', '\ud83d', '\udc00'],
  ...' , .?\n\n/\\_-@:()"\'「」>',
  ...['src/', '.ts', 'https://', '<b>', '</b>', ' ', ' ', ' '],
];
const OPENERS = ['```', '~~~', '<!--', '"""', '<ide_selection>', '<pasted_content id="a">', '@@ -1'];

const createTextArbitrary = (fragments: string[]) =>
  fc.array(fc.constantFrom(...fragments), { maxLength: 30, size: 'max' }).map((parts) => parts.join(''));
const anyText = fc.oneof(createTextArbitrary([...PROSE, ...OPENERS]), fc.string({ unit: 'binary' }));
const keyword = fc.constantFrom(...KEYWORDS);

test('nothing throws, and every span lies inside the prompt', async () => {
  const property = fc.property(anyText, fc.oneof(keyword, anyText), (text, word) => {
    const prompt = parsePrompt(text);
    const hits = (['typed', 'all', 'asks'] as const).flatMap(
      (scope) => findKeyword(prompt, compileKeyword(word), scope) ?? [],
    );
    const { length } = getPatternInput(prompt, 'typed');
    if (length > 0) hits.push(classifyPatternMatch(prompt, length >> 1, length, 'typed'));
    for (const { start, end } of [...hits, ...findFileReferences(prompt).typed]) {
      expect(start).toBeGreaterThanOrEqual(0);
      expect(end).toBeGreaterThan(start);
      expect(end).toBeLessThanOrEqual(text.length);
    }
    expect(getRequestText(prompt)).toHaveLength(getPatternInput(prompt, 'all').length);
    findSkillMention(prompt, word);
  });
  await fc.assert(property, RUN_OPTIONS);
});

test('adding a fenced code block never makes a keyword match', async () => {
  const property = fc.property(createTextArbitrary(PROSE), createTextArbitrary(PROSE), keyword, (text, code, word) => {
    if (getMatchStatus(word, text) === 'matched') return;
    expect(getMatchStatus(word, `${text}\n\`\`\`\n${code}\n\`\`\``)).not.toBe('matched');
  });
  await fc.assert(property, RUN_OPTIONS);
});

test('a keyword matches in typed exactly when it is requested or mentioned, and then also matches in all', async () => {
  const property = fc.property(anyText, keyword, (text, word) => {
    const matchesTyped = getMatchStatus(word, text) === 'matched';
    expect(['matched', 'mentioned'].includes(getMatchStatus(word, text, 'asks'))).toBe(matchesTyped);
    if (matchesTyped) expect(getMatchStatus(word, text, 'all')).toBe('matched');
  });
  await fc.assert(property, RUN_OPTIONS);
});

test('a result does not depend on earlier lookups in the same prompt', async () => {
  const property = fc.property(anyText, (text) => {
    const prompt = parsePrompt(text);
    for (const word of KEYWORDS)
      expect(findKeyword(prompt, compileKeyword(word), 'asks')).toEqual(findHit(word, text, 'asks'));
  });
  await fc.assert(property, RUN_OPTIONS);
});

test('the trie returns the same offsets as a linear scan', async () => {
  const property = fc.property(anyText, keyword, (text, word) => {
    const [stem = ''] = compileKeyword(word).stems;
    expect(createSubstringSearch(text, 0)(stem)).toEqual(createSubstringSearch(text, Infinity)(stem));
  });
  await fc.assert(property, { ...RUN_OPTIONS, numRuns: 200 });
});
