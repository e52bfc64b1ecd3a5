import { expect, test } from 'vitest';
import { findFileReferences } from '../../../src/prompt/file-references.ts';
import { parsePrompt } from '../../../src/prompt/prompt.ts';

test.each([
  ['Fix src/a.ts, then (lib/b.ts). And src/a.ts again', ['src/a.ts', 'lib/b.ts']],
  ['@src/a.ts#L1-4 and @"db/seed data.sql" and @docs', ['src/a.ts', 'db/seed data.sql', 'docs']],
  ['Open "db/seed data.sql" or \'b.py\' or `c.rs` or **d.go**', ['db/seed data.sql', 'b.py', 'c.rs', 'd.go']],
  ['It throws at a.ts:41:7 and b.ts(3,1) and t.py::test_a', ['a.ts', 'b.ts', 't.py']],
  ['See C:\\work\\a.txt, ./b, ../c.md, ~/d and /srv/shop', ['C:\\work\\a.txt', './b', '../c.md', '~/d', '/srv/shop']],
  ['The Makefile, .env, web/Dockerfile and `src/api/`', ['Makefile', '.env', 'web/Dockerfile', 'src/api/']],
  ['app/(shop)/[id]/page.tsx, [slug].tsx, _vars.scss', ['app/(shop)/[id]/page.tsx', '[slug].tsx', '_vars.scss']],
  ['Look in test/unit', ['test/unit']],
  ['このa.tsとsrc/b.tsを直して', ['a.ts', 'src/b.ts']],
  ['まず議事録.mdとdocs/はじめに.mdと設計/画面一覧.mdを読んで', ['議事録.md', 'docs/はじめに.md', '設計/画面一覧.md']],
  ['「打ち合わせ メモ/案.txt」ではなく、この.envとsrc/api配下', ['.env', 'src/api']],
  ['请修改cmd/main.go里的超时', ['cmd/main.go']],
  ['ｓｒｃ／ａ．ｔｓを見て', ['src/a.ts']],
  ['Vue.js or node.js, e.g. v1.2, and/or console.log on example.com', []],
  ['/deploy https://example.com/a.ts to me@example.com', []],
  ['Explain\n```\ncat a.ts\n```', []],
  [`src/${'a'.repeat(1030)}.ts`, []],
])('extracts the typed paths from %j', (text, expectedPaths) => {
  expect(findFileReferences(parsePrompt(text)).typed.map(({ path }) => path)).toEqual(expectedPaths);
});

test('reports the offsets of a typed path in the original prompt', () => {
  const text = 'ﾊﾞｸﾞは @src/a.ts:3 です';
  const [file] = findFileReferences(parsePrompt(text)).typed;
  expect(text.slice(file?.start, file?.end)).toBe('src/a.ts');
});

test('extracts open and selected files from editor tags', () => {
  const text =
    '<ide_opened_file>The user opened the file /p/my notes（1）.md in the IDE. It may not matter.</ide_opened_file>\n' +
    '<ide_selection>The user selected the lines 3 to 5 from C:\\p\\a.ts:\nimport "b.ts"\n</ide_selection>Why?';
  expect(findFileReferences(parsePrompt(text))).toEqual({ typed: [], editor: ['/p/my notes（1）.md', 'C:\\p\\a.ts'] });
});
