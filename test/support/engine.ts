import { createMemoryStateStore } from '../../src/conversation/store.ts';
import { handleEvent } from '../../src/engine/handle-event.ts';
import { openWorkspace } from '../../src/engine/workspace.ts';
import { claudeAdapter } from '../../src/hosts/claude/adapter.ts';
import { createClaudeLaunch } from '../../src/hosts/claude/launch.ts';
import { parseEvent } from '../../src/hosts/claude/protocol.ts';
import { createMemoryCache } from '../../src/platform/file-system.ts';
import { createNodeFileSystem } from '../../src/platform/node/file-system.ts';
import { createPayloads } from './payloads.ts';

/** `sandbox` is a sandbox on disk or an in-memory project. */
export function openTestWorkspace(sandbox, directory = sandbox.project) {
  return openWorkspace(claudeAdapter, sandbox.fileSystem ?? createNodeFileSystem(createMemoryCache()), {
    ...createClaudeLaunch(directory, sandbox.env),
    isProjectTrusted: true,
  });
}

/** A conversation with the engine in this process. It also has the payload builders of `createPayloads`. */
export function createConversation(sandbox, directory = sandbox.project) {
  const store = createMemoryStateStore();
  const payloads = createPayloads(directory);
  const send = (payload) => handleEvent(parseEvent(payload), () => openTestWorkspace(sandbox, directory), store);
  const getSelectedNames = async (payload) => (await send(payload)).selected.map(({ name }) => name);
  const sendPrompt = (prompt) => getSelectedNames(payloads.prompt(prompt));
  return { ...payloads, send, getSelectedNames, sendPrompt, store };
}
