import { globSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';

/** Each directory may import only from those before it. The engine's directories run without Node. */
const ENGINE_LAYERS = [
  ...['util', 'platform', 'messages', 'text', 'shell', 'regex', 'intent', 'prompt', 'workspace', 'skills', 'rules'],
  ...['matching', 'ranking', 'conversation', 'engine', 'diagnostics'],
];
const LAYERS = [...ENGINE_LAYERS, 'runtime', 'install', 'hosts', 'terminal', 'commands', 'cli'];

const sourceFiles = globSync('**/*.ts', { cwd: 'src' }).map((path) => {
  const text = readFileSync(`src/${path}`, 'utf8');
  const specifiers = Array.from(text.matchAll(/(?:from |import\(|import )'(\.[^']+)'/g), ([, specifier]) => specifier);
  return { path, text, importPaths: specifiers.map((specifier) => join(dirname(path), specifier)) };
});

const getLayer = (path) => path.split('/')[0];

function findImports(predicate) {
  return sourceFiles.flatMap(({ path, importPaths }) =>
    importPaths.filter((target) => predicate(path, target)).map((target) => `${path} -> ${target}`),
  );
}

test('every directory of src is a known layer', () => {
  expect(readdirSync('src').sort()).toEqual(LAYERS.toSorted());
});

test('no file imports from a later layer', () => {
  expect(findImports((path, target) => LAYERS.indexOf(getLayer(target)) > LAYERS.indexOf(getLayer(path)))).toEqual([]);
});

test('no host imports from another host', () => {
  const getHost = (path) => /^hosts\/([^/]+)\//.exec(path)?.[1];
  expect(findImports((path, target) => getHost(path) && getHost(target) && getHost(path) !== getHost(target))).toEqual(
    [],
  );
});

test('the engine uses no Node API', () => {
  const isEngineFile = (path) =>
    ENGINE_LAYERS.includes(getLayer(path)) && !/^(platform\/node|rules\/edit)\//.test(path);
  const violations = sourceFiles.filter(
    ({ path, text }) => isEngineFile(path) && /'node:|\bprocess\.\w|\bBuffer\b/.test(text),
  );
  expect(violations.map(({ path }) => path)).toEqual([]);
  expect(
    findImports((path, target) => isEngineFile(path) && !isEngineFile(target) && target.startsWith('platform/')),
  ).toEqual([]);
});

test("only hosts and commands refer to Claude Code's paths, variables and Skill tool", () => {
  const violations = sourceFiles.filter(
    ({ path, text }) => !['hosts', 'commands'].includes(getLayer(path)) && /\.claude|CLAUDE_|Skill tool/.test(text),
  );
  expect(violations.map(({ path }) => path)).toEqual([]);
});
