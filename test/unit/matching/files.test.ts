import { expect, test } from 'vitest';
import { createConversation } from '../../support/engine.ts';
import { createMemoryProject } from '../../support/memory-project.ts';

test.each([
  ['app/[id]/**', 'app/i/page.tsx', false],
  ['app/[id]/**', 'app/[id]/page.tsx', true],
  ['pages/[slug].tsx', 'pages/s.tsx', false],
  ['*.[jt]s', 'a.ts', true],
  ['[Dd]ocs/**', 'docs/a.md', true],
  ['/src/*.ts', 'src/a.ts', true],
  ['/elsewhere/**', '/elsewhere/a/plan.md', true],
  ['/**/*.md', '/elsewhere/plan.md', false],
  [['/elsewhere/**', '!*.md'], '/elsewhere/plan.md', false],
  ['PROJECT/src/**', 'src/a.ts', true],
  ['~/notes/*.md', 'HOME/notes/a.md', true],
  ['~/notes/*.md', 'notes/a.md', false],
])('glob %j on a Read of %s is %s', async (files, path, expected) => {
  const sandbox = createMemoryProject([{ name: 'sample', trigger: { files } }]);
  sandbox.writeRules(
    JSON.stringify({ skills: { name: 'sample', trigger: { files } } }).replace('PROJECT', sandbox.project),
  );
  const conversation = createConversation(sandbox);
  expect(await conversation.getSelectedNames(conversation.read(path.replace('HOME', sandbox.home)))).toHaveLength(
    expected ? 1 : 0,
  );
});
