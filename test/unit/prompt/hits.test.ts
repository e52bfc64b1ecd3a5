import { afterEach, describe, expect, test, vi } from 'vitest';
import { classifyPatternMatch, getPatternInput, getRequestText } from '../../../src/prompt/hits.ts';
import { parsePrompt } from '../../../src/prompt/prompt.ts';
import { compileKeyword } from '../../../src/text/keyword.ts';
import { findHit, getMatchStatus } from './find-hits.ts';

describe('ignored keywords', () => {
  test.each([
    ['declined', "Don't deploy it"],
    ['code', 'See:\n```\ndeploy\n```'],
    ['paste', '<pasted_content id="a">deploy</pasted_content id="a"> Shorten it'],
    ['paste', '<pasted_content id="a"></pasted_content id="b">deploy</pasted_content id="a"> Shorten it'],
    ['tag', '<system-reminder>deploy'],
    ['echo', 'UserPromptSubmit hook additional context: deploy'],
    ['quote', 'Reword "we deploy on Mondays"'],
    ['text', 'Spell the word "deploy"'],
    ['url', 'Open https://example.com/deploy'],
    ['path', 'Open bin/deploy.sh'],
    ['identifier', 'Rename deploy_key'],
    ['absent', 'Explain the deployment'],
  ])('reports %s for %j', (expectedStatus, text) => {
    expect(getMatchStatus('deploy', text)).toBe(expectedStatus);
    expect(getMatchStatus('deploy', text, 'asks')).toBe(expectedStatus);
    expect(getMatchStatus('deploy', text, 'all')).toBe(expectedStatus === 'absent' ? 'absent' : 'matched');
  });

  test('reports `mentioned` in preference to `declined`, and `declined` in preference to a path', () => {
    const text = "Open bin/deploy.sh. Don't deploy. The deploy was at noon.";
    expect(findHit('deploy', text, 'asks')).toEqual({ start: 38, end: 44, ignored: 'mentioned' });
    expect(getMatchStatus('deploy', text.slice(0, 33), 'asks')).toBe('declined');
  });

  test('matches a conventional file name inside a path', () => {
    expect(getMatchStatus('license', 'Update LICENSE.txt')).toBe('matched');
    expect(getMatchStatus('dockerfile', 'Shrink web/Dockerfile')).toBe('matched');
    expect(getMatchStatus('license', 'Update license.ts')).toBe('path');
  });

  test('does not mask text after a fence or tag that is only mentioned', () => {
    expect(getMatchStatus('deploy', 'Wrap it in ``` marks and deploy')).toBe('matched');
    expect(getMatchStatus('deploy', 'Strip `<system-reminder>` tags and deploy')).toBe('matched');
  });
});

describe('hit offsets', () => {
  test.each([
    ['プルリク', 'ﾃﾞﾌﾟﾛｲとﾌﾟﾙﾘｸを出して', 'ﾌﾟﾙﾘｸ'],
    ['git', '㈱…ＧＩＴで', 'ＧＩＴ'],
    ['deploy', 'İİ 😀 Deploying', 'Deploying'],
    ['file', 'the ﬁle', 'ﬁle'],
    ['café', 'a cafe\u0301 page', 'cafe\u0301'],
    ['배포', `a ${'배포'.normalize('NFD')}`, '배포'.normalize('NFD')],
    ['deploy', 'a\u200b de\u00adploy', 'de\u00adploy'],
    ['git*', 'on GitHub now', 'GitHub'],
    ['clean up', 'Cleaning\nup', 'Cleaning\nup'],
  ])('locates %s in the original text %j', (keyword, text, expected) => {
    const hit = findHit(keyword, text, 'all');
    expect(text.slice(hit?.start, hit?.end)).toBe(expected);
  });
});

describe('the segmenter', () => {
  afterEach(() => vi.restoreAllMocks());

  test('is called only for a hit inside a run of one script', () => {
    const segment = vi.spyOn(Intl.Segmenter.prototype, 'segment');
    expect(getMatchStatus('プルリク', 'Gitでプルリクまでよろしく！', 'asks')).toBe('matched');
    expect(getMatchStatus('コミット', 'コミットして', 'asks')).toBe('matched');
    expect(segment).not.toHaveBeenCalled();
    expect(getMatchStatus('ログ', 'ログインして')).toBe('absent');
    expect(segment).toHaveBeenCalledOnce();
  });
});

test('a compiled keyword is JSON-serializable', () => {
  const keyword = compileKeyword('Query');
  expect(JSON.parse(JSON.stringify(keyword))).toEqual({ text: 'Query', stems: ['quer'] });
});

describe('patterns', () => {
  const matchPattern = (pattern: RegExp, text: string, scope: 'typed' | 'all' = 'typed') => {
    const prompt = parsePrompt(text);
    const match = pattern.exec(getPatternInput(prompt, scope));
    if (!match) return 'absent';
    const hit = classifyPatternMatch(prompt, match.index, match.index + match[0].length, scope);
    return hit.ignored ?? text.slice(hit.start, hit.end);
  };

  test('match normalized text and report offsets in the original text', () => {
    expect(matchPattern(/bug-\d+/i, 'ﾊﾞｸﾞ ＢＵＧ－１２を直して')).toBe('ＢＵＧ－１２');
  });

  test('match inside a code block only with scope all', () => {
    expect(matchPattern(/bug-\d+/i, 'See\n```\nBUG-1\n```')).toBe('absent');
    expect(matchPattern(/bug-\d+/i, 'See\n```\nBUG-1\n```', 'all')).toBe('BUG-1');
  });

  test('match a whole URL or identifier, but not part of one', () => {
    expect(matchPattern(/https:\S+\/pull\/\d+/, 'See https://example.com/pull/7.')).toBe('https://example.com/pull/7');
    expect(matchPattern(/pull/, 'See https://example.com/pull/7')).toBe('url');
    expect(matchPattern(/use[A-Z]\w+/, 'Fix useCart')).toBe('useCart');
    expect(matchPattern(/cart/i, 'Fix useCart')).toBe('identifier');
  });

  test('are ignored when the matched text is declined', () => {
    expect(matchPattern(/roll ?back/, "Don't roll back")).toBe('declined');
  });
});

test.each([
  ['Fix useCart in src/cart.ts and notes.md, do not deploy.\n```\nsecret\n```', 'fix usecart in and notes.md, .'],
  ['See https://example.com/a then "quote me here" ok', 'see then " " ok'],
  ['翻訳して。デプロイはしないで', '翻訳して。 はしないで'],
])('masks code, quotations, URLs, paths and declined words in %j', (text, expected) => {
  expect(getRequestText(parsePrompt(text)).replace(/\s+/g, ' ').trim()).toBe(expected);
});
