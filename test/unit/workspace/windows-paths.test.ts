import { expect, test } from 'vitest';
import { createMemoryStateStore } from '../../../src/conversation/store.ts';
import { handleEvent } from '../../../src/engine/handle-event.ts';
import { openWorkspace } from '../../../src/engine/workspace.ts';
import { claudeAdapter } from '../../../src/hosts/claude/adapter.ts';
import { createClaudeLaunch } from '../../../src/hosts/claude/launch.ts';
import { parseEvent } from '../../../src/hosts/claude/protocol.ts';
import { createMemoryProject } from '../../support/memory-project.ts';
import { createPayloads } from '../../support/payloads.ts';

/** Maps drive C, a network share, and drive P with the project at its root, to an in-memory project. */
async function handleWindowsEvent(directory, kind, text) {
  const sandbox = createMemoryProject([{ name: 'a', trigger: { files: 'src\\*.ts' } }]);
  const baseFileSystem = sandbox.fileSystem;
  const accessedPaths = [];
  const mapMountPoints = (method) => (path) => {
    accessedPaths.push(path);
    return baseFileSystem[method](path.replace(/^(?:C:|\/\/nas\/share)/, sandbox.root).replace(/^P:/, sandbox.project));
  };
  const fileSystem = {
    ...baseFileSystem,
    read: mapMountPoints('read'),
    stat: mapMountPoints('stat'),
    list: mapMountPoints('list'),
  };
  const openWindowsWorkspace = () =>
    openWorkspace(
      claudeAdapter,
      fileSystem,
      createClaudeLaunch(directory.replace('C:', 'c:'), { USERPROFILE: 'C:\\home' }),
    );
  const { selected } = await handleEvent(
    parseEvent(createPayloads(directory)[kind](text)),
    openWindowsWorkspace,
    createMemoryStateStore(),
  );
  return { selected, accessedPaths };
}

test.each([
  ['C:\\project\\web', 'read', 'C:\\project\\src\\a.ts', 1],
  ['C:\\project\\web', 'read', 'C:/project/src/a.ts', 1],
  ['C:\\project\\web', 'read', 'D:\\project\\src\\a.ts', 0],
  ['C:\\project\\web', 'prompt', 'fix c:\\project\\src\\a.ts', 1],
  ['C:\\project\\web', 'prompt', 'fix ..\\src\\a.ts', 1],
  ['P:\\', 'read', 'P:\\src\\a.ts', 1],
  ['P:\\', 'prompt', 'fix src\\a.ts', 1],
  ['\\\\nas\\share\\project', 'read', '\\\\nas\\share\\project\\src\\a.ts', 1],
  ['\\\\nas\\share\\project', 'read', '\\\\nas\\share\\other\\src\\a.ts', 0],
  ['\\\\nas\\share\\project', 'prompt', 'fix src\\a.ts', 1],
  ['\\\\nas\\share\\project\\web', 'prompt', 'fix ..\\src\\a.ts', 1],
])('Windows paths: in %s, %s %s', async (directory, kind, text, count) => {
  expect((await handleWindowsEvent(directory, kind, text)).selected).toHaveLength(count);
});

test.each(['C:\\project', '\\\\nas\\share\\project'])(
  'in %s, a path on another server is not accessed',
  async (directory) => {
    const { selected, accessedPaths } = await handleWindowsEvent(
      directory,
      'prompt',
      'compare \\\\elsewhere\\share\\src\\b.ts with src\\a.ts',
    );
    expect(selected).toHaveLength(1);
    expect(accessedPaths.filter((path) => path.includes('elsewhere'))).toEqual([]);
  },
);
