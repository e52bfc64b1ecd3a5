import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { buildIndex } from '../../../src/ranking/build-index.ts';
import { findTermPostings } from '../../../src/ranking/postings.ts';
import { extractFields } from '../../../src/ranking/skill-fields.ts';
import { createStringTable, getTableValue } from '../../../src/ranking/string-table.ts';
import { extractTerms, splitWords } from '../../../src/ranking/tokenize.ts';
import { createSkill } from './skill-fixtures.ts';

describe('extractTerms', () => {
  it.each([
    ['Rotating the PDFs', ['rotat', 'pdf']],
    ['ＣＳＳ for PostgreSQL', ['css', 'postgre']],
    ['Gitでリベースする', ['git', 'リベー', 'ベース']],
    ['帮我 合同', ['合同', '合', '同']],
    ['a'.repeat(31), []],
  ])('returns the stems and n-grams of %s', (text, expectedTerms) => {
    expect(splitWords(text).flatMap(extractTerms)).toEqual(expectedTerms);
  });
});

describe('extractFields', () => {
  it.each([
    ['Formats SQL. Do NOT use for migrations. Keeps comments.', 'migrations', 'comments'],
    ['Formats SQL, but not for migrations.', 'migrations', 'SQL'],
    ['Formats SQL. For migrations, see db-migrate.', 'migrations', 'SQL'],
    ['SQLを整形する。移行には使わない。', '移行', '整形'],
    ['审查合同。不适用于专利。', '专利', '合同'],
  ])('omits the exclusion in %j', (text, excludedWord, includedWord) => {
    const [, description] = extractFields(createSkill('sample', text));
    expect(description).toContain(includedWord);
    expect(description).not.toContain(excludedWord);
  });

  it('keeps a negation that is not an exclusion in the description', () => {
    const [, description] = extractFields(createSkill('sample', 'Use even when the user does not say Helm.'));
    expect(description).toContain('Helm');
  });

  it('omits a "When not to use" section', () => {
    const [, , body] = extractFields(
      createSkill('sample', '', '# Use\nalpha\n## When not to use\nbeta\n## Steps\ngamma'),
    );
    expect(body).toMatch(/alpha.*gamma/s);
    expect(body).not.toContain('beta');
  });
});

describe('buildIndex', () => {
  it('counts a term in each field of each skill, up to the maximum count', () => {
    const { terms } = buildIndex([
      createSkill('a-helm', 'Helm, helm. Not for helm.', 'helm '.repeat(3)),
      createSkill('b', 'Other.'),
      createSkill('c', 'helm '.repeat(50), 'helm '.repeat(50)),
    ]);
    expect(findTermPostings(terms, 'helm')).toEqual([
      { skillId: 0, counts: [1, 2, 3] },
      { skillId: 2, counts: [0, 5, 17] },
    ]);
  });
});

describe('getTableValue', () => {
  it('returns the same values as a Map', async () => {
    const text = fc.string({ unit: fc.constantFrom('0', 'a', 'b', '漢'), maxLength: 3 });
    await fc.assert(
      fc.property(fc.array(fc.tuple(text, text), { maxLength: 40 }), text, (entries, extraKey) => {
        const map = new Map(entries);
        const table = createStringTable([...map]);
        for (const key of [...map.keys(), extraKey]) expect(getTableValue(table, key)).toBe(map.get(key));
      }),
      { seed: 1 },
    );
  });
});
