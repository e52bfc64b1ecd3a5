import { expect, test } from 'vitest';
import { parsePrompt } from '../../../src/prompt/prompt.ts';
import { isAffirmativeReply } from '../../../src/prompt/short-reply.ts';

test.each([
  'absolutely',
  'please do',
  "yes, but don't push",
  '2.',
  '2. thanks',
  '1, please',
  '両方お願い',
  '承認します',
  'そのまま進めて',
])('%j accepts an offer', (text) => {
  expect(isAffirmativeReply(parsePrompt(text))).toBe(true);
});

test.each([
  'absolutely not',
  'of course not',
  'please do not',
  '2.0 is out',
  'a.ts is broken',
  '両方とも不要',
  '承認しません',
  '進めてはだめ',
  'そのままにして',
  'お願いがあります',
])('%j accepts no offer', (text) => {
  expect(isAffirmativeReply(parsePrompt(text))).toBe(false);
});
