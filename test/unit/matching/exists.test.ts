import { expect, test } from 'vitest';
import { simulateInput } from '../../../src/engine/dry-run.ts';
import { createConversation, openTestWorkspace } from '../../support/engine.ts';
import { createMemoryProject } from '../../support/memory-project.ts';

function createProject(globs, files = {}) {
  const sandbox = createMemoryProject(
    globs.map((glob, index) => ({ name: `skill-${index}`, trigger: { any: 'deploy', exists: glob } })),
  );
  for (const [path, content] of Object.entries(files)) sandbox.write(path, content);
  return sandbox;
}

function exceedDirectoryLimit(sandbox) {
  for (let index = 0; index < 2001; index++) sandbox.write(`build/${index}/a`, '');
}

test.each([
  ['**/*.tf', 'build/a/main.tf', { '.gitignore': 'build/' }, false],
  ['**/*.tf', 'build/a/main.tf', { '.gitignore': '\ufeffbuild/\r\n\r\n' }, false],
  ['**/*.tf', 'build/a/main.tf', { '.git/info/exclude': 'build' }, false],
  ['**/*.tf', 'app/out/main.tf', { 'app/.gitignore': '/out' }, false],
  ['**/*.tf', 'out/main.tf', { 'app/.gitignore': '/out' }, true],
  ['**/*.tf', 'Build/main.tf', { '.gitignore': 'build/' }, true],
  ['**/*.tf', 'app/build/a/main.tf', { '.gitignore': 'build/', 'app/.gitignore': '!build/' }, true],
  ['**/*.tf', 'build/keep/main.tf', { '.gitignore': 'build/*\n!build/keep/' }, true],
  ['**/.env', 'app/.env', { '.gitignore': '.env' }, true],
  ['**/build', 'app/build/main.tf', { '.gitignore': 'build/' }, true],
  ['src/**/*.tf', 'src/out/main.tf', { '.gitignore': 'out/' }, false],
  ['build/a/main.tf', 'build/a/main.tf', { '.gitignore': 'build/' }, true],
  ['build/**/*.tf', 'build/a/b/main.tf', { '.gitignore': 'build/' }, true],
  ['build/**/*.tf', 'build/a/b/main.tf', { '.gitignore': 'build/*' }, true],
  ['**/{build,dist}/**/*.tf', 'app/dist/a/main.tf', { '.gitignore': 'dist/' }, true],
  ['*/node_modules/react', 'app/node_modules/react/index.js', {}, true],
  ['**/docs/**', 'app/docs/guide.md', {}, true],
  ['**/Dockerfile*', 'app/Dockerfile.dev', {}, true],
])('exists: %s, with the file %s and the ignore files %j, is %s', async (glob, path, ignoreFiles, expected) => {
  const sandbox = createProject([glob], { ...ignoreFiles, [path]: '' });
  expect(await createConversation(sandbox).sendPrompt('deploy')).toEqual(expected ? ['skill-0'] : []);
});

test('a large ignored directory hides neither an `exists` match nor a nested skill', async () => {
  const sandbox = createProject([], { '.gitignore': 'build/', 'src/a/b/main.tf': '' });
  sandbox.writeRules({ skills: [{ name: 'nested', trigger: { any: 'deploy', exists: '**/*.tf' } }] });
  sandbox.writeSkill('nested', undefined, 'src/a/b/.claude');
  exceedDirectoryLimit(sandbox);
  expect(await createConversation(sandbox).sendPrompt('deploy')).toEqual(['nested']);
});

test('one event lists each directory once for all `exists` globs and nested skills', async () => {
  const sandbox = createProject([], { 'src/a/main.ts': '' });
  const existsRules = ['**/*.tf', '**/*.go', 'src/**/*.rs'].map((exists, index) => ({
    name: `skill-${index}`,
    trigger: { any: 'deploy', exists },
  }));
  sandbox.writeRules({ skills: [...existsRules, { name: 'missing', trigger: { any: 'deploy' } }] });
  const { fileSystem } = sandbox;
  const listedPaths = [];
  function list(path) {
    listedPaths.push(path);
    return fileSystem.list(path);
  }
  const workspace = await openTestWorkspace({ ...sandbox, fileSystem: { ...fileSystem, list } });
  await simulateInput(workspace, { prompt: 'deploy', files: [] });
  expect(listedPaths.filter((path) => path.includes('/src/a'))).toHaveLength(1);
});
