import { symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createConversation } from '../../support/engine.ts';
import { addWorktree, createSandboxWithRules } from '../../support/index.ts';

const createProject = (trigger) => createSandboxWithRules([{ name: 'sample', trigger }]);

test.each(['../sibling', '.claude/worktrees/one'])(
  'in the worktree %s, paths are relative to it',
  async (worktreePath) => {
    const sandbox = createProject({ files: 'src/*.ts' });
    addWorktree(sandbox, worktreePath);
    sandbox.run('git', ['init', '../unrelated']);
    const conversation = createConversation(sandbox);
    expect(await conversation.getSelectedNames(conversation.read('../unrelated/src/a.ts'))).toEqual([]);
    expect(await conversation.getSelectedNames(conversation.read(`${worktreePath}/src/a.ts`))).toEqual(['sample']);
  },
);

test('a path through a link to the project is in the project, also when its directory does not exist', async () => {
  const sandbox = createProject({ files: 'db/**' });
  symlinkSync(sandbox.project, `${sandbox.root}/link`);
  symlinkSync(sandbox.home, `${sandbox.root}/other`);
  const conversation = createConversation(sandbox);
  expect(await conversation.getSelectedNames(conversation.edit('../other/db/a.sql'))).toEqual([]);
  expect(await conversation.getSelectedNames(conversation.edit('../link/db/new/a.sql'))).toEqual(['sample']);
});
