import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { buildIndex } from '../../../src/ranking/build-index.ts';
import { CANDIDATE_FEATURES, MATCH_FEATURES, TERM_FEATURES } from '../../../src/ranking/extract-features.ts';
import { FITTED_MODEL } from '../../../src/ranking/fitted-model.ts';
import { rankSkills } from '../../../src/ranking/rank-skills.ts';
import { CHINESE_SKILLS, createSkill, ENGLISH_SKILLS, JAPANESE_SKILLS } from './skill-fixtures.ts';

const ALL_SKILLS = [...ENGLISH_SKILLS, ...JAPANESE_SKILLS, ...CHINESE_SKILLS];
const index = buildIndex(ALL_SKILLS);
const TERRAFORM_QUERY = 'provision an s3 bucket with a terraform module';

describe('rank', () => {
  it.each([
    [TERRAFORM_QUERY, 'terraform'],
    ['extract the tables from these PDFs', 'pdf'],
    ['this postgres query is slow, would an index help?', 'sql-tuning'],
    ['review this pull request for security problems', 'code-review'],
    ['write a conventional commit message', 'commit'],
    ['消費税込みの請求書を作成して', 'invoice'],
    ['昨日の会議の議事録とアクションアイテムをまとめて', 'minutes'],
    ['議事録をまとめて', 'minutes'],
    ['帮我审查这份租赁合同的违约条款', 'contract'],
    ['规划一下去日本的旅行行程,还有机票和酒店', 'travel'],
  ])('suggests a skill for %s', (query, name) => {
    expect(rankSkills(index, query).suggested).toBe(name);
  });

  it.each([
    '',
    'thanks, go ahead',
    'what was in the last commit?',
    'are the tests still running?',
    'make the header sticky',
    'ありがとう、続けてください',
    'このファイルを作成して',
    '这个问题怎么解决',
    'constructor __proto__ toString',
  ])('suggests nothing for %j', (query) => {
    expect(rankSkills(index, query).suggested).toBeUndefined();
  });

  it.each([
    ['flyway schema migrations', 'sql-tuning'],
    ['专利申请', 'contract'],
  ])('does not suggest a skill for what it excludes: %s', (query, name) => {
    const singleSkillIndex = buildIndex(ALL_SKILLS.filter((skill) => skill.name === name));
    expect(rankSkills(singleSkillIndex, query).suggested).toBeUndefined();
  });

  it("does not suggest a skill for the project's vocabulary in its body", () => {
    const body = 'The ledger service stores each tenant balance in a shard. '.repeat(5);
    const projectIndex = buildIndex([
      ...ENGLISH_SKILLS,
      createSkill('announce', 'Drafts a launch announcement.', body),
    ]);
    expect(rankSkills(projectIndex, 'why is the tenant balance wrong in the ledger?').suggested).toBeUndefined();
    expect(rankSkills(projectIndex, 'draft the launch announcement for the ledger').suggested).toBe('announce');
  });

  it('does not suggest a skill for one step of a long plan', () => {
    const step = 'extract the tables from these PDFs';
    const otherSteps = Array.from({ length: 30 }, (_, i) => `${i + 1}. Rename handler${i} and update its callers.`);
    const plan = ['Implement this plan:', ...otherSteps.toSpliced(5, 0, step)].join('\n');
    expect(rankSkills(index, step).suggested).toBe('pdf');
    expect(rankSkills(index, plan).suggested).toBeUndefined();
  });

  it('reports whole words instead of stems or n-grams', () => {
    expect(rankSkills(index, 'rotating PDFs').candidates[0]?.words.toSorted()).toEqual(['pdfs', 'rotating']);
    expect(rankSkills(index, 'アクションアイテム').candidates[0]?.words).toEqual(['アクションアイテム']);
    expect(rankSkills(index, '签证').candidates[0]?.words).toEqual(['签证']);
  });

  it('reports why no skill is suggested', () => {
    expect(rankSkills(index, 'hello').reason).toBe('no skill shares a word with the prompt');
    expect(rankSkills(index, 'stage two').reason).toBe('no score reaches the threshold');
    const duplicatesIndex = buildIndex(
      ['a1', 'a2'].map((name) => createSkill(name, 'Provision buckets with Terraform modules.')),
    );
    expect(rankSkills(duplicatesIndex, TERRAFORM_QUERY)).toMatchObject({
      suggested: undefined,
      reason: 'ambiguous between a1 and a2',
    });
  });

  it('prefers the skill that has the words as a phrase', () => {
    const skills = [
      createSkill('a1', 'Tunes a balancer under load.'),
      createSkill('a2', 'Tunes a load balancer under.'),
    ];
    expect(rankSkills(buildIndex(skills), 'load balancer').candidates[0]?.name).toBe('a2');
  });

  it('indexes when_to_use and returns the name with its plugin prefix', () => {
    const helm = { ...createSkill('ops:charts', ''), whenToUse: 'Packaging Helm charts for Kubernetes.' };
    expect(rankSkills(buildIndex([...ALL_SKILLS, helm]), 'package a helm chart for kubernetes').suggested).toBe(
      'ops:charts',
    );
  });

  it.each([0, 1, 3, 2000])('suggests only a relevant skill among %i skills', (count) => {
    const unrelatedSkills = Array.from({ length: count }, (_, i) =>
      createSkill(`tool-${i}`, `Operates machine m${i} in a module.`),
    );
    const sizedIndex = buildIndex([...ENGLISH_SKILLS.slice(0, 1), ...unrelatedSkills].slice(0, count));
    expect(rankSkills(sizedIndex, TERRAFORM_QUERY).suggested).toBe(count ? 'terraform' : undefined);
    expect(rankSkills(sizedIndex, 'ok, now run it again').suggested).toBeUndefined();
  });

  it('suggests the same skill when empty, huge or malformed skills are indexed', () => {
    const hugeText = 'lorem ipsum '.repeat(500_000);
    const malformedSkills = [
      createSkill('', ''),
      createSkill('huge', hugeText, hugeText),
      createSkill('__proto__', '|:,\0\ud800', '漢'.repeat(100_000)),
    ];
    expect(rankSkills(buildIndex([...ALL_SKILLS, ...malformedSkills]), TERRAFORM_QUERY).suggested).toBe('terraform');
  });

  it('ignores long runs of whitespace', () => {
    const whitespace = ' '.repeat(1_000_000);
    expect(rankSkills(index, `${whitespace}${TERRAFORM_QUERY}${whitespace}`)).toEqual(
      rankSkills(index, TERRAFORM_QUERY),
    );
  });

  it('has a fitted weight for every feature', () => {
    for (const { term, match, candidate } of [FITTED_MODEL.selection, FITTED_MODEL.relevance]) {
      expect([term.length, match.length, candidate.length]).toEqual(
        [TERM_FEATURES, MATCH_FEATURES, CANDIDATE_FEATURES].map((names) => names.length),
      );
    }
  });
});

describe('rank with arbitrary skills and queries', () => {
  const indexedWord = fc.constantFrom(...ALL_SKILLS.flatMap((skill) => skill.description.split(' ')));
  const text = fc.array(fc.oneof(indexedWord, fc.string({ unit: 'binary' }))).map((words) => words.join(' '));
  const skillLists = fc.uniqueArray(fc.record({ name: text, description: text, whenToUse: text, body: text }), {
    selector: (skill) => skill.name,
  });
  const assertProperty = (predicate) => fc.assert(fc.property(skillLists, text, predicate), { seed: 1, numRuns: 100 });

  it('returns descending scores from 0 to 1 and suggests only the top candidate', async () => {
    await assertProperty((skills, query) => {
      const { candidates, suggested } = rankSkills(buildIndex(skills), query);
      const scores = candidates.map((candidate) => candidate.score);
      expect(scores.every((score) => score >= 0 && score <= 1)).toBe(true);
      expect(scores).toEqual(scores.toSorted((a, b) => b - a));
      expect([undefined, candidates[0]?.name]).toContain(suggested);
    });
  });

  it('returns the same ranking after the index is serialized as JSON', async () => {
    await assertProperty((skills, query) => {
      const builtIndex = buildIndex(skills);
      expect(rankSkills(JSON.parse(JSON.stringify(builtIndex)), query)).toEqual(rankSkills(builtIndex, query));
    });
  });

  it('does not depend on the order of the skills', async () => {
    await assertProperty((skills, query) => {
      expect(rankSkills(buildIndex(skills.toReversed()), query)).toEqual(rankSkills(buildIndex(skills), query));
    });
  });
});
