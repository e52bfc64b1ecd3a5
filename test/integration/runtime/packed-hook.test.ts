import * as fs from 'node:fs';
import { Linter } from 'eslint';
import { expect, test } from 'vitest';
import { packHook } from '../../../scripts/pack-hook.ts';
import { createSandbox, createSandboxWithRules, extractSkillNames, runHook } from '../../support/index.ts';
import { createPayloads } from '../../support/payloads.ts';
import { HOOK } from '../../support/sandbox.ts';

function createProject() {
  const sandbox = createSandboxWithRules([{ name: 'deploy', trigger: { any: 'deploy' } }]);
  return { sandbox, createPayload: (prompt = 'deploy') => createPayloads(sandbox.project).prompt(prompt) };
}

/** Packs `files`, whose entry point is main.ts, and returns the output of the packed program. */
async function runPackedProgram(files) {
  const sandbox = createSandbox();
  for (const [path, source] of Object.entries(files)) sandbox.write(path, source);
  const { code } = await packHook(`${sandbox.project}/main.ts`);
  return sandbox.run(process.execPath, [sandbox.write('packed.cjs', code)]);
}

test('the hook is smaller than 500,000 bytes', () => {
  expect(fs.statSync(HOOK).size).toBeLessThan(500_000);
});

test('all chunks share one instance of a module', async () => {
  const result = await runPackedProgram({
    'counter.ts': 'export let count = 0; export function increment() { count++; }',
    'lazy.ts': "import { increment } from './counter.ts'; increment();",
    'main.ts': `import { count, increment } from './counter.ts';
      increment();
      import('./lazy.ts').then(() => console.log(count));`,
  });
  expect(result).toMatchObject({ exitCode: 0, stdout: '2\n' });
});

test('an edited copy of the same length and the original each run their own code', () => {
  const { sandbox, createPayload } = createProject();
  const file = sandbox.write('edited.cjs', sandbox.read(HOOK).replaceAll('skill="', 'skull="'));
  for (let round = 0; round < 2; round++) {
    expect(runHook(sandbox, createPayload(), { file }).context).toContain('skull="deploy"');
    expect(runHook(sandbox, createPayload()).context).toContain('skill="deploy"');
  }
});

test('the original does not read rules that an edited copy compiled', () => {
  const { sandbox, createPayload } = createProject();
  const edited = sandbox.read(HOOK).replace(/^\/\/#.*\/parse\.ts .*/m, (line) => line.replaceAll('name', 'nome'));
  const file = sandbox.write('edited.cjs', edited);
  expect(extractSkillNames(runHook(sandbox, createPayload(), { file }).context)).toEqual([]);
  expect(extractSkillNames(runHook(sandbox, createPayload()).context)).toEqual(['deploy']);
});

test('a YAML warning does not lose the other rules', () => {
  const { sandbox, createPayload } = createProject();
  sandbox.writeRules('skills:\n  - {name: deploy, trigger: {any: deploy}}\n  - {name: a, message: {{x}}}\n');
  expect(extractSkillNames(runHook(sandbox, createPayload()).context)).toEqual(['deploy']);
});

test('failed writes leave no temporary files', () => {
  const { sandbox, createPayload } = createProject();
  const listFilesAfterPrompt = () => {
    const input = JSON.stringify(createPayload());
    sandbox.run('sh', ['-c', `trap '' XFSZ; ulimit -f 0; node "$0"`, HOOK], { input });
    return fs.readdirSync(`${sandbox.tmp}/context-skills-${process.getuid()}`);
  };
  expect(listFilesAfterPrompt()).toEqual(listFilesAfterPrompt());
});

test('two files with one base name stay two chunks', async () => {
  const result = await runPackedProgram({
    'a/adapter.ts': "export const name = 'a';",
    'b/adapter.ts': "export const name = 'b';",
    'main.ts': `Promise.all([import('./a/adapter.ts'), import('./b/adapter.ts')])
      .then(([first, second]) => console.log(first.name + second.name));`,
  });
  expect(result).toMatchObject({ exitCode: 0, stdout: 'ab\n' });
});

test('V8 accepts the code cache of every chunk, including compressed ones', () => {
  const { sandbox, createPayload } = createProject();
  const spyPath = sandbox.write(
    'spy.cjs',
    `const vm = require('node:vm');
    vm.Script = class extends vm.Script {
      constructor(...args) {
        super(...args);
        console.error(this.cachedDataRejected === false ? 'accepted' : 'compiled');
      }
    };`,
  );
  const getCacheResults = () => {
    // A changed rule file loads the parser's chunks.
    fs.appendFileSync(`${sandbox.project}/.claude/hooks/context-skills.yml`, '\n');
    const { stderr } = runHook(sandbox, createPayload('hello'), { env: { NODE_OPTIONS: `--require ${spyPath}` } });
    return stderr.trim().split('\n');
  };
  const coldResults = getCacheResults();
  expect(coldResults.length).toBeGreaterThan(2);
  expect(new Set(coldResults)).toEqual(new Set(['compiled']));
  expect(new Set(getCacheResults())).toEqual(new Set(['accepted']));
});

test('on an old Node, the hook prints the required version and exits 1', () => {
  const { sandbox, createPayload } = createProject();
  const preloadPath = sandbox.write('old.cjs', "Object.defineProperty(process.versions, 'node', { value: '24.1.0' });");
  expect(runHook(sandbox, createPayload(), { env: { NODE_OPTIONS: `--require ${preloadPath}` } })).toMatchObject({
    exitCode: 1,
    stdout: '',
    stderr: expect.stringMatching(/^context-skills: .*Node.js 26 or later.*24.1.0\n$/),
  });
});

test('the hook parses as ES2022, which Node 18 supports', () => {
  const configuration = { languageOptions: { ecmaVersion: 2022, sourceType: 'commonjs' } };
  expect(new Linter().verify(fs.readFileSync(HOOK, 'utf8'), configuration)).toEqual([]);
});

test('Bun runs the hook, including compressed chunks', () => {
  const { sandbox, createPayload } = createProject();
  const { stdout } = sandbox.run(`${sandbox.bin}/bun`, [HOOK], { input: JSON.stringify(createPayload()) });
  expect(extractSkillNames(JSON.parse(stdout).hookSpecificOutput.additionalContext)).toEqual(['deploy']);
});

test.each([
  ['please deploy the app', []],
  ['アプリをdeployして', ['cjk']],
  ['por favor, faça o deploy do app', ['european']],
])('the prompt %j loads the language chunks %j', (prompt, expected) => {
  const { sandbox, createPayload } = createProject();
  const listLanguageCaches = () => fs.globSync(`${sandbox.tmp}/*/code-*-deferred_{cjk,european}`);
  // Compiling a rule file uses the tables of endings, so fill its cache first.
  fs.utimesSync(`${sandbox.project}/.claude/hooks/context-skills.yml`, 1.5, 1.5);
  runHook(sandbox, createPayload('hello'));
  for (const path of listLanguageCaches()) fs.rmSync(path);

  expect(extractSkillNames(runHook(sandbox, createPayload(prompt)).context)).toEqual(['deploy']);
  expect(listLanguageCaches().map((path) => path.split('_').at(-1))).toEqual(expected);
});
