import { expect, test } from 'vitest';
import { createSandboxWithRules, extractSkillNames, runHook } from '../../../support/index.ts';
import { createPayloads } from '../../../support/payloads.ts';

const RULES = ['deploy', 'commit', 'lint'].map((name) => ({ name, trigger: { any: name } }));
const formatReply = (text) =>
  `${JSON.stringify({ type: 'assistant', message: { content: [{ type: 'text', text }] } })}\n`;

test.each([
  ['missing', undefined, ['lint']],
  ['binary', Buffer.from([0xff, 0, 0x0a, 0xfe]), ['lint']],
  ['half-written', `${formatReply('Shall I commit it?')}{"type":"last-prompt","rewound":true,"cut`, ['commit', 'lint']],
])('with a %s transcript, the prompt still matches and a loaded skill stays loaded', (_, content, expected) => {
  const sandbox = createSandboxWithRules(RULES);
  const transcript_path = `${sandbox.root}/transcript.jsonl`;
  if (content) sandbox.write(transcript_path, content);
  const payloads = createPayloads(sandbox.project);
  runHook(sandbox, payloads.skillLoad('deploy', { transcript_path }));
  const { exitCode, stderr, context } = runHook(sandbox, payloads.prompt('yes, lint and deploy', { transcript_path }));
  expect([exitCode, stderr]).toEqual([0, '']);
  expect(extractSkillNames(context)).toEqual(expected);
});
