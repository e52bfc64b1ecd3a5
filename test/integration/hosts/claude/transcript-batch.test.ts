import { appendFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { isSameBatch } from '../../../../src/hosts/claude/transcript-batch.ts';
import { createSandbox } from '../../../support/index.ts';

const formatCall = (messageId, id) =>
  `${JSON.stringify({ type: 'assistant', message: { id: messageId, content: [{ type: 'tool_use', id }] } })}\n`;

test.each([
  ['first', true],
  ['second', false],
])('waits for a call that is flushed late, in the %s reply', async (messageId, expected) => {
  const path = createSandbox().write('transcript.jsonl', formatCall('first', 'a'));
  const result = isSameBatch(path, 'a', 'b');
  appendFileSync(path, formatCall(messageId, 'b'));
  expect(await result).toBe(expected);
});

test('ends the batch if there is no transcript', async () => {
  expect(await isSameBatch(`${createSandbox().tmp}/missing.jsonl`, 'a', 'b')).toBe(false);
});
