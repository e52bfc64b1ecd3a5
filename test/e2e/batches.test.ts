import { existsSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { runCommand } from '../support/cli.ts';
import { useSharedConversation } from '../support/shared-conversation.ts';
import { createAgentStep, createReadStep, createWriteStep } from '../support/steps.ts';

describe('the command hook', () => {
  const shared = useSharedConversation({}, async (sandbox) => {
    sandbox.writeSkill('db');
    await runCommand(sandbox, ['init']);
  });
  const rule = { name: 'db', enforce: true, trigger: { files: '*.sql' } };
  const listWritten = (names) => names.filter((name) => existsSync(`${shared.sandbox.project}/${name}.sql`));

  test("denies one batch of a subagent's calls", async () => {
    shared.sandbox.writeRules({ skills: [rule] });
    const batch = [createWriteStep('a.sql'), createWriteStep('b.sql')];
    await shared.conversation.sendPrompt('go', [createAgentStep('a'), batch, createWriteStep('c.sql')]);
    expect(listWritten(['a', 'b', 'c'])).toEqual(['c']);
  });

  test('denies a write in the batch of a preload, and allows one in the next batch', async () => {
    const { sandbox, conversation } = shared;
    sandbox.writeRules({ skills: [{ ...rule, preload: true }] });
    const read = createReadStep(sandbox.write('old.sql', 'a'));
    await conversation.sendPrompt('go', [[read, createWriteStep('d.sql')]]);
    await conversation.sendPrompt('/clear');
    await conversation.sendPrompt('go', [read, createWriteStep('e.sql')]);
    expect(listWritten(['d', 'e'])).toEqual(['e']);
  });
});
