import { resolve } from 'node:path';
import type { Plugin } from 'esbuild';

/** The source paths of each deferred chunk. A key is the chunk's entry point and its ID. */
export type DeferredChunks = Record<`deferred:${string}`, string[]>;

/**
 * Moves modules into `chunks`, each of which loads when one of its functions is first called. Unlike `import()`, this
 * keeps the callers synchronous. Importing anything but a function from a deferred module fails the build.
 */
export function deferModules(chunks: DeferredChunks): Plugin {
  const entrySources = new Map<string, string>();
  const specifiersByPath = new Map<string, string>();
  for (const [id, paths] of Object.entries(chunks)) {
    const absolutePaths = paths.map((path) => resolve(path));
    const exportLines = absolutePaths.map((path, index) => `export * as m${index} from ${JSON.stringify(path)};`);
    entrySources.set(id, exportLines.join(''));
    for (const [index, path] of absolutePaths.entries()) specifiersByPath.set(path, `${id}#m${index}`);
  }
  return {
    name: 'defer-modules',
    setup(bundler) {
      bundler.onResolve({ filter: /^deferred:/ }, ({ path }) => ({ path: path.split(':')[1], namespace: 'deferred' }));
      bundler.onLoad({ filter: /./, namespace: 'deferred' }, ({ path }) => ({
        contents: entrySources.get(`deferred:${path}`),
        resolveDir: '.',
      }));
      bundler.onResolve({ filter: /^\./ }, ({ path: specifier, resolveDir }) => {
        const path = resolve(resolveDir, specifier);
        return specifiersByPath.has(path) ? { path, namespace: 'stub' } : undefined;
      });
      bundler.onLoad({ filter: /./, namespace: 'stub' }, async ({ path }) => {
        const target = `requireChunk("${specifiersByPath.get(path)}")`;
        const functions = Object.entries(await import(path)).filter(([, value]) => typeof value === 'function');
        const stubs = functions.map(([name]) => `export const ${name} = (...args) => getModule().${name}(...args);`);
        return { contents: `let loaded; const getModule = () => (loaded ??= ${target}); ${stubs.join('')}` };
      });
    },
  };
}
