import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { simulateInput } from '../../../src/engine/dry-run.ts';
import { openTestWorkspace } from '../../support/engine.ts';
import { createMemoryProject } from '../../support/memory-project.ts';

/** Model-labelled cases: a rule's `trigger`, an input, and whether the rule `fires`. */
function readCases(fileName) {
  const text = readFileSync(new URL(`../../fixtures/${fileName}`, import.meta.url), 'utf8');
  return text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

async function isSelected({ skill = 'sample', trigger, ...input }) {
  const workspace = await openTestWorkspace(createMemoryProject([{ name: skill, trigger }]));
  const results = await simulateInput(workspace, { ...input, files: [] });
  return results.some(({ selected }) => selected.length > 0);
}

describe.each(['shell-cases.jsonl', 'skill-mentions.jsonl'])('%s', (fileName) => {
  test.each(readCases(fileName).map((row) => [row.command ?? row.prompt, row.fires, row]))(
    '%j fires: %s',
    async (_input, expected, row) => expect(await isSelected(row)).toBe(expected),
  );
});

describe('a short reply', () => {
  const trigger = { asks: ['commit', 'コミット'] };

  test.each([
    ['yes', 'The tests pass. Want me to commit this?', true],
    ['ok, go ahead', 'Done.\n\nShall I go ahead and commit?', true],
    ['y', 'I can commit these changes. Shall I proceed?', true],
    ['yes', 'Should I commit, or would you rather review first?', true],
    ['2', 'Next steps:\n1. Add tests\n2. Commit the fix\n\nWhich one?', true],
    ['2', 'Options:\n```\n1. Keep the branch\n2. Commit and push\n\nWhich option?\n```', true],
    ['the second one', 'a choice:\n1. Revert\n2. Commit it', true],
    ['both', 'I could:\n- update the docs\n- commit the result', true],
    ['はい', '修正しました。コミットしますか？', true],
    ['お願いします', 'テストは通りました。コミットしてもよろしいですか？', true],
    ['OKです。続きもどうぞ', '修正しました。コミットしますか？', true],
    ['no', 'Want me to commit this?', false],
    ['いいえ', 'コミットしますか？', false],
    ["yes, but don't commit", 'Want me to format the files and commit?', false],
    ['1', 'Next steps:\n1. Add tests\n2. Commit the fix', false],
    ['yes', 'Should I add tests, or would you rather commit now?', false],
    ['yes', 'The last commit broke the build. Want me to investigate?', false],
    ['yes', 'I committed the fix.', false],
    ['yes', 'The script asks:\n```\nShall I commit?\n```\nWant me to rename it?', false],
    ['ok, now rename the variable', 'Want me to commit this?', false],
    ['yes', undefined, false],
  ])('%j after %j fires: %s', async (prompt, previousReply, expected) => {
    expect(await isSelected({ trigger, prompt, previousReply })).toBe(expected);
  });
});
