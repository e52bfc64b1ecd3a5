import * as fc from 'fast-check';
import picomatch from 'picomatch/posix.js';
import { describe, expect, test } from 'vitest';
import { findMatchingFile } from '../../../src/matching/files.ts';
import { compileGlob } from '../../../src/regex/compile-glob.ts';
import { compilePattern } from '../../../src/regex/compile-regex.ts';
import { createSearcher } from '../../../src/regex/searcher.ts';
import { createConversation } from '../../support/engine.ts';
import { createMemoryProject } from '../../support/memory-project.ts';

const createProject = (trigger) => createMemoryProject([{ name: 'sample', trigger }]);
const matchesPrompt = async (trigger, prompt) =>
  (await createConversation(createProject(trigger)).sendPrompt(prompt)).length > 0;

describe('files', () => {
  test.each([
    ['**/*.ts', 'a.ts', true],
    ['*.ts', 'deep/down/a.ts', true],
    ['/*.ts', 'deep/a.ts', false],
    ['./src/*.ts', 'src/a.ts', true],
    ['src/*.ts', 'web/src/a.ts', false],
    ['**/*.yml', '.github/workflows/ci.yml', true],
    ['db/', 'db/seeds/a.sql', true],
    ['src\\**\\*.ts', 'src/a/b.ts', true],
    ['app/(auth)/**', 'app/(auth)/page.tsx', true],
    ['app/[id]/*.tsx', 'app/[id]/page.tsx', true],
    ['app/[...slug]/*', 'app/[...slug]/page.tsx', true],
    ['app/[user-id]/*', 'app/[user-id]/page.tsx', true],
    ['[!_]*.scss', 'main.scss', true],
    ['[!_]*.scss', '_part.scss', false],
    ['*.@(ts|js)', 'a.js', true],
    ['資料/ガイド*.md', '資料/ガイド1.md'.normalize('NFD'), true],
    ['議事録*', 'notes/議事録-1.md', true],
    ['café.md', 'café.md', true],
    ['c++.md', 'c+.md', false],
    [['**/*.ts', '!*.d.ts'], 'src/a.d.ts', false],
    ['**/*.md', '/elsewhere/plan.md', false],
    ['*.md', '/elsewhere/plan.md', false],
  ])('%j on a Read of %s: %s', async (files, path, expected) => {
    const conversation = createConversation(createProject({ files }));
    expect(await conversation.getSelectedNames(conversation.read(path))).toHaveLength(expected ? 1 : 0);
  });

  test('a typed file outside the project matches by its base name only', async () => {
    expect(await matchesPrompt({ files: '*.pdf' }, 'summarize ~/Downloads/report.pdf')).toBe(true);
    expect(await matchesPrompt({ files: '**/*.pdf' }, 'summarize ../other/report.pdf')).toBe(false);
  });

  test('resolves a typed path against the base directory in which it exists', async () => {
    const sandbox = createProject({ files: ['web/src/**', 'db/**'] });
    sandbox.write('web/src/a.ts', '');
    sandbox.write('db/a.sql', '');
    const conversation = createConversation(sandbox, `${sandbox.project}/web`);
    expect([
      await conversation.sendPrompt('fix src/a.ts'),
      await conversation.sendPrompt('fix db/a.sql'),
      await conversation.sendPrompt('fix lib/a.ts'),
    ]).toEqual([['sample'], ['sample'], []]);
  });

  test('compiled globs agree with picomatch, on either engine', async () => {
    const createPathArbitrary = (...fragments) =>
      fc.array(fc.constantFrom(...fragments), { minLength: 2, maxLength: 4 }).map((items) => items.join('/'));
    const globs = createPathArbitrary('*', '**', 'a', '*.ts', 'a*b*', '{a,b}', '?', '[ab]', '.*');
    await fc.assert(
      fc.asyncProperty(
        globs,
        createPathArbitrary('a', 'b', 'ab', 'a.ts', '.a'),
        fc.boolean(),
        async (text, path, linear) => {
          const glob = { ...compileGlob(text), ...(linear && { safeLength: 0 }) };
          expect(await createSearcher().search(glob, path)).toBe(picomatch.makeRe(text, { dot: true }).test(path));
        },
      ),
      { seed: 1, numRuns: 1000 },
    );
  });

  test('the literal prefilter never changes what a glob matches', async () => {
    const createTextArbitrary = (...fragments) =>
      fc.array(fc.constantFrom(...fragments), { minLength: 1, maxLength: 3 }).map((items) => items.join(''));
    const globs = createTextArbitrary(
      '*',
      '**/',
      '/**',
      'a',
      'b',
      '.',
      '?',
      '{a,bb}',
      '[ab]',
      '?(ab)',
      '|',
      'a"b"',
      '(a)',
      '設計',
    );
    await fc.assert(
      fc.asyncProperty(globs, createTextArbitrary('a', 'b', 'a/b', '.a', '(a)', '設計'), async (text, path) => {
        fc.pre(!text.includes('..'));
        const glob = compileGlob(text);
        const hasMatch = (candidate) =>
          findMatchingFile(createSearcher(), [candidate], [{ path, isOutside: false }]).then(Boolean);
        expect(await hasMatch(glob)).toBe(await hasMatch({ ...glob, literal: '' }));
      }),
      { seed: 1, numRuns: 3000 },
    );
  });
});

test.each([
  ['go.mod', true],
  ['Cargo.toml', false],
  ['infra/', true],
  ['*.tf', false],
  ['**/*.tf', true],
  ['infra/*/main.tf', true],
  ['**/*.js', false],
])('exists: %s', async (exists, expected) => {
  const sandbox = createProject({ any: 'build', exists });
  for (const path of ['go.mod', 'infra/prod/main.tf', 'node_modules/a/a.js']) sandbox.write(path, '');
  expect(await createConversation(sandbox).sendPrompt('build it')).toHaveLength(expected ? 1 : 0);
});

describe('patterns', () => {
  test.each([
    [{ patterns: 'proj-\\d+' }, 'look at PROJ-12', true],
    [{ patterns: 'ＰＲ（急ぎ）' }, 'PR(急ぎ)を見て', true],
    [{ patterns: 'PR\\（急ぎ\\）' }, 'PR（急ぎ）を見て', true],
    [{ patterns: 'バグ\\・障害' }, 'バグ・障害を調べて', true],
    [{ patterns: '(?<!un)lock' }, 'unlock it', false],
    [{ patterns: 'drop\\s+table' }, 'explain\n```\nDROP TABLE a\n```', false],
    [{ patterns: 'drop\\s+table', scope: 'all' }, 'explain\n```\nDROP TABLE a\n```', true],
    [{ patterns: 'deploy' }, "don't deploy", false],
    [{ patterns: 'deploy' }, 'open src/deploy/a.ts, then deploy', true],
  ])('%j on %j, short and long', async (trigger, prompt, expected) => {
    expect(await matchesPrompt(trigger, prompt)).toBe(expected);
    expect(await matchesPrompt(trigger, `${'Some words. '.repeat(100_000)}\n${prompt}`)).toBe(expected);
  });

  test.each(['(a+)+$', '(a|a)*$b', '(.*a){20}x', `${'a?'.repeat(40)}${'a'.repeat(40)}x`, 'a*a*a*a*a*a*a*a*a*a*a*a*b'])(
    '%s cannot backtrack',
    async (pattern) => {
      for (const length of [30, 60, 20_000])
        expect(await createSearcher().search(compilePattern(pattern), `${'a'.repeat(length)}!`)).toBe(false);
    },
  );

  test.each([`${'*a'.repeat(14)}*b`, `${'**/a/'.repeat(12)}b`, '+(a|aa)b'])(
    'the glob %s cannot backtrack',
    async (glob) => {
      for (const path of ['a'.repeat(250), `${'a/'.repeat(200)}a`])
        expect(await createSearcher().search(compileGlob(glob), path)).toBe(false);
    },
  );

  test('skips and reports a pattern that times out, and runs the other rules', async () => {
    const conversation = createConversation(
      createMemoryProject([
        { name: 'slow', trigger: { patterns: '[ab]*a[ab]{900}c' } },
        { name: 'fast', trigger: { any: 'go' } },
      ]),
    );
    const { selected, notices } = await conversation.send(conversation.prompt(`go. ${'ab '.repeat(300_000)}`));
    expect(selected.map(({ name }) => name)).toEqual(['fast']);
    expect(notices.at(-1)).toContain('would take too long');
  });
});
