import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { convertSkillRules } from '../../../../src/commands/import/convert-rules.ts';
import { checkKeywords } from '../../../../src/matching/text-conditions.ts';
import { parsePrompt } from '../../../../src/prompt/prompt.ts';
import { serializeRuleFile } from '../../../../src/rules/edit/serialize-rules.ts';
import { parseRuleFile } from '../../../../src/rules/parse.ts';
import { escapeControls } from '../../../../src/util/strings.ts';

function importData(data) {
  const { rules, maxSkills, notes } = convertSkillRules(data);
  const yaml = serializeRuleFile(rules, maxSkills);
  const loaded = parseRuleFile(yaml);
  expect(loaded.problems).toEqual([]);
  const report = notes.map(({ key, message }) => `${key}: ${message}`).join('\n');
  return { yaml, loaded, report, rules, rule: parse(yaml).skills?.[0] };
}
const importPlainSkill = (skill) => importData({ skills: { one: { promptTriggers: {}, ...skill } } });
const importScoringSkill = (skill, topLevelKeys = {}) =>
  importData({ scoring: {}, skills: { one: skill }, ...topLevelKeys });

describe('the plain dialect', () => {
  test('converts keywords, patterns and paths to separate triggers, and reports behavior changes', () => {
    const { rule, report } = importPlainSkill({
      description: 'Schema changes',
      priority: 'critical',
      enforcement: 'block',
      promptTriggers: { keywords: ['migration', 'スキーマ', 1.5, 'a, b'], intentPatterns: ['add.*column'] },
      fileTriggers: { pathPatterns: ['db/**', '*.sql'], pathExclusions: ['db/seed/**'], contentPatterns: [] },
    });
    expect(rule).toEqual({
      name: 'one',
      description: 'Schema changes',
      priority: 2,
      enforce: true,
      trigger: [
        { any: ['migration', 'スキーマ', '1.5', 'a, b'] },
        { patterns: ['add.*column'] },
        { files: ['db/**', './*.sql', '!db/seed/**'] },
      ],
    });
    expect(report).toMatch(/keywords: now match whole words/);
    expect(report).toMatch(/pathPatterns: now take effect/);
    expect(report).toMatch(/enforcement: block now takes effect/);
  });

  test.each([
    ['contentPatterns', { pathPatterns: ['src/**'], contentPatterns: ['knex('] }],
    ['pathExclusions', { pathPatterns: ['src/**'], pathExclusions: ['src/!(a)'] }],
    ['pathPatterns', { pathPatterns: ['src/**', '!../a'] }],
  ])('omits paths when their restriction in %s cannot be converted', (key, fileTriggers) => {
    const { rule, report } = importPlainSkill({
      enforcement: 'block',
      promptTriggers: { keywords: ['sql'] },
      fileTriggers,
    });
    expect(rule).toEqual({ name: 'one', trigger: { any: ['sql'] } });
    expect(report).toContain(`fileTriggers.${key}: omitted`);
    expect(report).toContain('block omitted');
  });

  test('keeps contentPatterns as `content`, in one trigger with their paths', () => {
    const { rule, report } = importPlainSkill({
      enforcement: 'block',
      fileTriggers: { pathPatterns: ['src/**'], contentPatterns: ['knex\\.', 'a(?!b)'] },
    });
    expect(rule).toEqual({ name: 'one', enforce: true, trigger: { files: ['src/**'], content: ['knex\\.'] } });
    expect(report).toMatch(/contentPatterns: omitted "a\(\?!b\)".*contentPatterns: .*ignores case/s);
  });

  test('omits contentPatterns that have no paths', () => {
    const { rule, report } = importPlainSkill({ fileTriggers: { contentPatterns: ['knex'] } });
    expect(rule.trigger).toBeUndefined();
    expect(report).toContain('contentPatterns: omitted');
  });

  test('reports and omits items that are invalid or would match more than the original', () => {
    const { rule, report } = importPlainSkill({
      promptTriggers: { keywords: ['', 'db*', {}, 'ok'], intentPatterns: ['(', 'a(?!b)', '.*', '\bx'] },
    });
    expect(rule.trigger).toEqual({ any: ['ok'] });
    expect(report.match(/omitted/g)).toHaveLength(7);
  });

  test('reports every key that it does not convert', () => {
    const { report, rules } = importData({
      version: 2,
      skills: {
        _sample: {},
        'a"b': {},
        constructor: { type: 'x', priority: 9, enforcement: 'warn', fileTriggers: 5, promptTriggers: { fuzzy: 1 } },
      },
    });
    const keys = ['version', 'skills._sample', 'skills', 'type', 'priority', 'enforcement', 'fileTriggers'];
    for (const key of [...keys, 'promptTriggers.fuzzy']) expect(`\n${report}`).toContain(`\n${key}: omitted`);
    expect(rules).toEqual([{ name: 'constructor', enabled: false }]);
  });

  test("converts a fork's keywordExclusions, and disables a rule with an unknown exclusion key", () => {
    const promptTriggers = { keywords: ['hook'], keywordExclusions: ['react'] };
    expect(importPlainSkill({ promptTriggers }).rule.trigger).toEqual({ any: ['hook'], none: ['react*'] });
    expect(importPlainSkill({ promptTriggers: { ...promptTriggers, negativePatterns: ['x'] } }).rule.enabled).toBe(
      false,
    );
    expect(importPlainSkill({ promptTriggers, enabled: false }).rule.enabled).toBe(false);
  });
});

describe('the scoring dialect', () => {
  test('lists each condition that reaches the minimum score alone, then pairs of keywords', () => {
    const triggers = { keywords: ['queue', 'queues', 'job'], contextPatterns: ['later'], contentPatterns: ['@job'] };
    const directoryMappings = { 'jobs/mail': 'two', 'jobs/': 'one', lib: 'absent' };
    const topLevelKeys = { directoryMappings, config: { maxSkillsToShow: 4 }, skills: { one: { triggers }, two: {} } };
    const { rule, loaded, report } = importScoringSkill({}, topLevelKeys);
    expect(rule.trigger).toEqual([
      { patterns: ['@job'], scope: 'all' },
      { files: ['jobs/**', '!jobs/mail/**'] },
      { required: 'queue', any: ['job', 'later'] },
      { required: 'job', any: ['later'] },
    ]);
    expect(loaded.options.maxSkills).toBe(4);
    expect(report).toContain('directoryMappings.lib: omitted');
  });

  test('combines a pattern or path that scores below the minimum with other conditions', () => {
    const triggers = { keywords: ['job'], intentPatterns: ['run.*later'], pathPatterns: ['jobs/*'] };
    expect(importScoringSkill({ triggers }, { config: { minConfidenceScore: 6 } }).rule.trigger).toEqual([
      { any: ['job'], files: ['jobs/*'] },
      { any: ['job'], patterns: ['run.*later'] },
      { patterns: ['run.*later'], files: ['jobs/*'] },
    ]);
  });

  test('matches keywords exactly when their score reaches minConfidenceScore', async () => {
    const words = ['alpha', 'bravo', 'delta', 'echo', 'golf'];
    const points = fc.integer({ min: 0, max: 5 });
    const property = fc.property(
      points,
      points,
      fc.nat(12),
      fc.subarray(words),
      (keyword, contextPattern, minScore, promptWords) => {
        const { loaded } = importScoringSkill(
          { triggers: { keywords: words.slice(0, 3), contextPatterns: words.slice(3) } },
          { scoring: { keyword, contextPattern }, config: { minConfidenceScore: minScore } },
        );
        const score = promptWords.reduce((sum, word) => sum + (words.indexOf(word) < 3 ? keyword : contextPattern), 0);
        const prompt = parsePrompt(promptWords.join(' '));
        const isMatch = loaded.rules[0].triggers.some((trigger) => Array.isArray(checkKeywords(prompt, trigger)));
        expect(isMatch).toBe(score > 0 && score >= minScore);
      },
    );
    await fc.assert(property, { seed: 5, numRuns: 300 });
  });

  test.each([3, 9, 400])(
    'produces at most 40 combinations for 300 keywords and a minimum of %i',
    (minConfidenceScore) => {
      const keywords = Array.from({ length: 300 }, (_, index) => `word${index}x`);
      const { loaded, report } = importScoringSkill({ triggers: { keywords } }, { config: { minConfidenceScore } });
      expect(loaded.rules[0].triggers.length).toBeLessThanOrEqual(40);
      expect(report).toContain('may match less often');
    },
  );

  test('converts literal excludePatterns to `none`, and disables a rule with any other pattern', () => {
    const triggers = { keywordPatterns: ['job'] };
    const excludePatterns = ['cron', 'fix\\s+typo', '\\b(?:hr|node\\.js)\\b'];
    expect(importScoringSkill({ triggers, excludePatterns }).rule.trigger.none).toEqual([
      'cron*',
      'fix typo*',
      'hr',
      'node.js',
    ]);
    const { rule, report } = importScoringSkill({ triggers, excludePatterns: ['job.*offer'] });
    expect(rule.enabled).toBe(false);
    expect(report).toContain('an exclusion cannot be converted');
  });
});

describe('forks', () => {
  const isMatch = ({ loaded }, prompt) =>
    loaded.rules[0].triggers.some(
      (trigger) => !trigger.patterns && !trigger.files && Array.isArray(checkKeywords(parsePrompt(prompt), trigger)),
    );

  test('matches on one keyword if `scoring` only orders the skills', () => {
    const { rule, report } = importData({
      skills: { one: { priority: 'high', triggers: { keywords: ['queue', 'job'], intentPatterns: ['run.*later'] } } },
      scoring: { keywordMatch: 10, priorityBonus: { high: 75 } },
    });
    expect(rule).toEqual({
      name: 'one',
      priority: 1,
      trigger: [{ any: ['queue', 'job'] }, { patterns: ['run.*later'] }],
    });
    expect(report).toContain('scoring: omitted: it has no minimum');
  });

  test('reports the minimum score that it assumes', () => {
    expect(importScoringSkill({ triggers: { keywords: ['job'] } }).report).toContain('not set; using 3');
  });

  test('scores promptTriggers by config.scoring, with literal exclusions and maxSkillsPerPrompt', () => {
    const promptTriggers = {
      keywords: ['graph', 'GraphQL', 'resolver', 'schema'],
      intentPatterns: ['add.*field'],
      excludePatterns: ['PlotView', 'draw(', 'bar chart'],
    };
    const config = { maxSkillsPerPrompt: 2, scoring: { keywordWeight: 2, intentWeight: 3, confidenceThreshold: 3 } };
    const result = importData({ skills: { one: { promptTriggers } }, config });
    expect(result.loaded.options.maxSkills).toBe(2);
    expect(result.rule.trigger).toContainEqual(expect.objectContaining({ patterns: ['add.*field'] }));
    // In the original, "GraphQL" also scores for the keyword `graph`.
    const matchingPrompts = ['fix the schema resolver', 'use GraphQL'];
    const otherPrompts = ['fix the schema', 'use GraphQL in PlotView', 'use GraphQL in draw(x)', 'a GraphQL bar chart'];
    expect([...matchingPrompts, ...otherPrompts].filter((prompt) => isMatch(result, prompt))).toEqual(matchingPrompts);
  });

  test('reads top-level rules that have keywords, patterns and tier', () => {
    const { rules, report } = importData({ version: 1, one: { keywords: ['job'], patterns: ['cron.+'], tier: 'low' } });
    expect(rules).toEqual([{ name: 'one', priority: -1, trigger: [{ any: ['job'] }, { patterns: ['cron.+'] }] }]);
    expect(report).toContain('version: omitted');
  });

  test("reads top-level rules that have `triggers`, with their hook's minimum score and limit", () => {
    const triggers = {
      keywords: ['queue', 'job', 'worker'],
      keywordPatterns: ['cron'],
      intentPatterns: ['run.*later'],
    };
    const { rule, loaded, report } = importData({ one: { priority: 9, triggers } });
    expect(rule.trigger).toEqual([
      { required: ['queue', 'job'], any: ['worker'] },
      { any: triggers.keywords, patterns: ['cron'] },
      { any: triggers.keywords, patterns: ['run.*later'] },
    ]);
    expect(loaded.options.maxSkills).toBe(2);
    expect(report).toMatch(/not set; using 5.*two patterns no longer add up/s);
  });

  test('reads a list of rules with weights, and reports an item with no name or a repeated one', () => {
    const one = { name: 'one', keywords: ['queue', 'job'], intents: ['run.*later'], directories: ['jobs/', 'a/b'] };
    const { rules, report } = importData({
      confidenceThreshold: { activate: 9, suggest: 6 },
      weights: { keyword: 3, intent: 6 },
      skills: [one, { name: 'urgent', priority: 90, keywords: ['page'], intents: ['wake'] }, one, null],
    });
    expect(rules.map(({ name }) => name)).toEqual(['one', 'urgent']);
    expect(rules[0].trigger).toEqual([
      { patterns: ['run.*later'] },
      { files: ['**/jobs/**', '**/a/b/**'] },
      { required: 'queue', any: ['job'] },
    ]);
    expect(report).toContain('an earlier rule has the same name');
    expect(report.match(/^skills: omitted/gm)).toHaveLength(2);
  });

  test('keeps the combinations with the fewest keywords when there are too many', () => {
    const keywords = Array.from({ length: 15 }, (_, index) => `word${index}x`);
    const { rule, report } = importData({ one: { triggers: { keywords, intentPatterns: ['run.*later'] } } });
    expect(rule.trigger).toContainEqual({ any: keywords, patterns: ['run.*later'] });
    expect(report).toContain('only 40 of the combinations');
  });
});

test('arbitrary input produces YAML that round-trips and has no control characters', async () => {
  const specialTokens = [
    ...'\n\r\t\x1b\x9b\u2028\u202e\ufeff\ud800\u3000\u00a0 \'"\\#,、[]{}&*!|>%@`~-?:aテ1',
    ': ',
    '- ',
    '---',
    'null',
  ];
  const text = fc.oneof(
    fc.string({ unit: fc.constantFrom(...specialTokens), maxLength: 5 }),
    fc.string({ unit: 'binary' }),
  );
  const list = fc.oneof(
    { arbitrary: fc.array(text, { maxLength: 3 }), weight: 9 },
    { arbitrary: fc.jsonValue(), weight: 1 },
  );
  const lists = fc.record({ keywords: list, intentPatterns: list, pathPatterns: list, pathExclusions: list });
  const skill = fc.record({
    description: text,
    promptTriggers: lists,
    fileTriggers: lists,
    triggers: lists,
    excludePatterns: list,
  });
  const file = fc.record({ skills: fc.dictionary(text, skill, { maxKeys: 3 }), scoring: fc.constantFrom({}, null) });
  const property = fc.property(file, (data) => {
    const { yaml, rules } = importData(data);
    expect(parse(yaml)).toEqual({ skills: rules.length > 0 ? rules : null });
    for (const line of yaml.split('\n')) expect(escapeControls(line)).toBe(line);
  });
  await fc.assert(property, { seed: 8, numRuns: 500 });
});
