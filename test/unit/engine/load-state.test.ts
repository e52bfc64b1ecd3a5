import { expect, test } from 'vitest';
import { createMemoryStateStore } from '../../../src/conversation/store.ts';
import { handleEvent } from '../../../src/engine/handle-event.ts';
import { parseEvent } from '../../../src/hosts/claude/protocol.ts';
import { openTestWorkspace } from '../../support/engine.ts';
import { createMemoryProject } from '../../support/memory-project.ts';
import { createPayloads } from '../../support/payloads.ts';

const RULES = ['sql', 'css'].map((name) => ({ name, enforce: true, trigger: { files: `*.${name}` } }));

/** A call ID is the batch's letter and a number. `isSameBatch` resolves after `lookup`. */
function createEditor() {
  const project = createMemoryProject(RULES);
  const store = createMemoryStateStore();
  const payloads = createPayloads(project.project);
  return async (callId, path, lookup?) => {
    async function isSameBatch(earlierCallId) {
      await lookup;
      return earlierCallId[0] === callId[0];
    }
    const event = parseEvent(payloads.edit(path, { tool_use_id: callId }), { isSameBatch });
    return (await handleEvent(event, () => openTestWorkspace(project), store)).action.type;
  };
}

test('denies each matching call of one batch, and none of the next', async () => {
  const edit = createEditor();
  const actions = [await edit('a1', 'a.sql'), await edit('a2', 'a.ts'), await edit('a3', 'b.sql')];
  expect([...actions, await edit('b1', 'a.sql')]).toEqual(['deny', 'none', 'deny', 'none']);
});

test('a slow lookup does not end the batch that a concurrent call has made pending', async () => {
  const edit = createEditor();
  await edit('a1', 'a.sql');
  const lookup = Promise.withResolvers();
  const slowEdit = edit('b1', 'a.css', lookup.promise);
  expect(await edit('b2', 'b.css')).toBe('deny');
  lookup.resolve(undefined);
  expect(await slowEdit).toBe('deny');
});
