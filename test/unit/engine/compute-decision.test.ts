import { describe, expect, test } from 'vitest';
import { applyLifecycleEvent, createEmptyState } from '../../../src/conversation/state.ts';
import { computeDecision } from '../../../src/engine/compute-decision.ts';
import { selectSkills } from '../../../src/engine/select-skills.ts';
import { claudeAdapter } from '../../../src/hosts/claude/adapter.ts';
import { parseEvent } from '../../../src/hosts/claude/protocol.ts';
import { createPayloads } from '../../support/payloads.ts';

const payloads = createPayloads('/project');
const PROMPT_EVENT = parseEvent(payloads.prompt('deploy'));
const EDIT_EVENT = parseEvent(payloads.edit('a.sql'));
const KEYWORD_EVIDENCE = { kind: 'keyword', text: 'deploy', start: 0, end: 6 };
const FILE_EVIDENCE = { kind: 'file', text: '*.sql', path: 'a.sql' };

function createCandidate(name, ruleFields = {}, overrides = {}) {
  const isDeniable = Boolean(ruleFields.enforce);
  const evidence = [isDeniable ? FILE_EVIDENCE : KEYWORD_EVIDENCE];
  return {
    name,
    rule: { name, ...ruleFields },
    skill: { name, aliases: [], origin: 'project' },
    matchedTriggers: [
      { trigger: { id: `${name}-trigger`, files: isDeniable ? ['*.sql'] : undefined }, evidence, isDeniable },
    ],
    ...overrides,
  };
}

function createInput(event, candidates, notices = []) {
  return {
    event,
    host: claudeAdapter,
    options: { maxSkills: 3, notify: false },
    candidates,
    notices,
    skillLoads: [],
    turnUpdate: { enabledTriggerIds: [], disabledTriggerIds: [], declinedSkills: [], continuesTurn: false },
  };
}

describe('computeDecision', () => {
  test('returns no action when there are no candidates', () => {
    const { decision } = computeDecision(createInput(PROMPT_EVENT, []), createEmptyState());
    expect(decision).toEqual({ action: { type: 'none' }, selected: [], skipped: [], notices: [] });
  });

  test('is deterministic, and mutates neither the candidates nor the previous state', () => {
    const input = createInput(PROMPT_EVENT, [createCandidate('a'), createCandidate('a')], ['a notice']);
    const state = createEmptyState();
    const originalCandidates = structuredClone(input.candidates);
    const result = computeDecision(input, state);
    expect(result.decision.action).toEqual({ type: 'add-context', text: expect.stringContaining('skill="a"') });
    expect(computeDecision(input, state)).toEqual(result);
    expect(input.candidates).toEqual(originalCandidates);
    expect(state).toEqual(createEmptyState());
  });

  test('records and names a denial even if a hint of higher priority fills the output limit', () => {
    const message = 'x'.repeat(claudeAdapter.wording.maxLength);
    const candidates = [createCandidate('a', { priority: 1, message }), createCandidate('b', { enforce: true })];
    const { decision, nextState } = computeDecision(createInput(EDIT_EVENT, candidates), createEmptyState());
    expect(decision.action).toEqual({ type: 'deny', text: expect.stringContaining('skill="b"') });
    const [{ pendingDenials, completedDenials }] = nextState.agents;
    expect([...pendingDenials, ...completedDenials]).toEqual(['b']);
  });

  test('returns a notice once, and stores only its hash', () => {
    const input = createInput(PROMPT_EVENT, [], ['a notice', 'a notice']);
    const { decision, nextState } = computeDecision(input, createEmptyState());
    expect(decision.notices).toEqual(['a notice']);
    expect(JSON.stringify(nextState)).not.toContain('a notice');
    expect(computeDecision(input, nextState).decision.notices).toEqual([]);
  });

  test('denies tool calls until the batch ends', () => {
    const input = createInput(EDIT_EVENT, [createCandidate('db', { enforce: true })]);
    const { decision, nextState } = computeDecision(input, createEmptyState());
    expect(decision.action.type).toBe('deny');
    expect(computeDecision(input, nextState).decision.action.type).toBe('deny');
    const stateAfterBatch = applyLifecycleEvent(nextState, parseEvent(payloads.batchEnd()));
    expect(computeDecision(input, stateAfterBatch).decision.action.type).toBe('none');
  });

  test.each([
    ['allowDenial is false', EDIT_EVENT, false],
    ['the call has already run', { ...EDIT_EVENT, hasRun: true }, true],
    ['the event is a prompt', PROMPT_EVENT, true],
  ])('returns a hint instead of a denial when %s', (_, event, allowDenial) => {
    const input = createInput(event, [createCandidate('db', { enforce: true })]);
    expect(computeDecision(input, createEmptyState(), { allowDenial }).decision.action.type).toBe('add-context');
  });
});

describe('selectSkills', () => {
  function getSkipReasons(candidates, { state = createEmptyState(), event = PROMPT_EVENT, maxSkills = 3 } = {}) {
    const selections = selectSkills(candidates, event, state, { maxSkills, allowDenial: true });
    return selections.map(({ name, skipReason }) => [name, skipReason]);
  }

  test.each([
    [undefined, {}, {}],
    ['missing', { skill: undefined }, {}],
    ['discussed', { mention: 'discussed' }, {}],
    ['declined', { mention: 'declined' }, {}],
    ['loaded', {}, { state: applyLifecycleEvent(createEmptyState(), parseEvent(payloads.skillLoad('a'))) }],
    ['ignored', {}, { state: { ...createEmptyState(), consecutiveHintCounts: [['a', 3]] } }],
  ])('sets skipReason to %s', (expected, overrides, options) => {
    expect(getSkipReasons([createCandidate('a', {}, overrides)], options)).toEqual([['a', expected]]);
  });

  test('sorts by priority, and applies duplicates and groups before maxSkills', () => {
    const candidates = [
      createCandidate('last'),
      createCandidate('best', { group: 'g', priority: 4 }),
      createCandidate('best', { priority: 3 }),
      createCandidate('second', { group: 'g', priority: 2 }),
      createCandidate('other', { priority: 1 }),
    ];
    expect(getSkipReasons(candidates, { maxSkills: 2 })).toEqual([
      ['best', undefined],
      ['best', 'duplicate'],
      ['second', 'group'],
      ['other', undefined],
      ['last', 'limit'],
    ]);
  });

  test('keeps a denial within maxSkills in preference to a hint of higher priority', () => {
    const candidates = [createCandidate('hint', { priority: 1 }), createCandidate('denial', { enforce: true })];
    expect(getSkipReasons(candidates, { event: EDIT_EVENT, maxSkills: 1 })).toEqual([
      ['hint', 'limit'],
      ['denial', undefined],
    ]);
  });
});
