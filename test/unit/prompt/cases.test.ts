import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { parsePrompt } from '../../../src/prompt/prompt.ts';
import { getMatchStatus } from './find-hits.ts';

// Model-labelled cases, in the format of keywords.jsonl. Cases with more than one keyword need the engine and are skipped.
const cases = readFileSync(new URL('../../fixtures/more-keywords.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line))
  .filter(({ trigger, skill }) => !skill && (trigger.required ?? trigger.asks));

describe.each([...new Set(cases.map(({ kind }) => kind))])('%s', (kind) => {
  test.each(cases.filter((row) => row.kind === kind))(
    'matching $prompt returns $fires',
    ({ trigger, prompt, fires }) => {
      const status = trigger.asks
        ? getMatchStatus(trigger.asks[0], prompt, 'asks')
        : getMatchStatus(trigger.required[0], prompt);
      expect(status === 'matched' && !parsePrompt(prompt).isAutomated).toBe(fires);
      if (kind === 'asks-mention') expect(status).toBe('mentioned');
    },
  );
});
