import { basename, resolve } from 'node:path';
import { type BuildOptions, build, type Plugin } from 'esbuild';
import { type Bundle, COMMON_OPTIONS } from './bundle.ts';

/** The ID of the chunk that the loader runs first. */
const MAIN_CHUNK_ID = 'main';

/** One output file of esbuild's code splitting. */
interface SplitModule extends Bundle {
  /** The path of the source file that `import()` names, or `shared:` and the path of a source file that it contains. */
  id: string;
  isEntry: boolean;
  staticImports: string[];
}

/** Each of `entryPoints` becomes a chunk, in addition to the targets of `import()`. */
type SplitOptions = BuildOptions & { entryPoints?: string[] };

/** The keys are output file names. */
type SplitModules = Map<string, SplitModule>;

/**
 * Splits a program into minified CommonJS chunks, keyed by ID, with each source module in exactly one. Everything that
 * `entryPath` imports statically is in the main chunk, which exports what the other chunks need as `main#NAME`.
 */
export async function splitChunks(entryPath: string, options: SplitOptions): Promise<Map<string, Bundle>> {
  const modules = await splitModules(entryPath, options);
  const entryModules = [...modules].filter(([, { isEntry }]) => isEntry);
  // Iterating a Map also visits the items that are added meanwhile.
  const mainModules = new Map(entryModules);
  for (const { staticImports } of mainModules.values()) {
    for (const [name, module] of modules) if (staticImports.includes(name)) mainModules.set(name, module);
  }

  const mainNames = [...mainModules.keys()];
  const mainSource = mainNames.map((name, index) => `export * as m${index} from './${name}';`).join('');
  const chunks = new Map<string, Bundle>();
  chunks.set(MAIN_CHUNK_ID, {
    code: await linkChunk(mainSource, modules, mainNames, true),
    inputPaths: [...mainModules.values()].flatMap(({ inputPaths }) => inputPaths),
  });
  for (const [name, { id, code, inputPaths }] of modules) {
    if (!mainModules.has(name)) chunks.set(id, { code: await linkChunk(code, modules, mainNames, false), inputPaths });
  }
  return chunks;
}

async function splitModules(entryPath: string, options: SplitOptions): Promise<SplitModules> {
  const { outputFiles = [], metafile } = await build({
    ...COMMON_OPTIONS,
    ...options,
    entryPoints: [entryPath, ...(options.entryPoints ?? [])],
    format: 'esm',
    splitting: true,
    outdir: 'chunks',
    // The hash tells apart source files with one base name.
    chunkNames: '[name]-[hash]',
  });
  const codeByName = new Map(outputFiles.map(({ path, text }) => [basename(path), text]));
  const modules: SplitModules = new Map();
  for (const [path, { entryPoint, inputs, imports }] of Object.entries(metafile?.outputs ?? {})) {
    const inputPaths = Object.keys(inputs);
    modules.set(basename(path), {
      id: entryPoint ?? `shared:${inputPaths.at(-1) ?? 'esbuild-runtime'}`,
      isEntry: entryPoint !== undefined && resolve(entryPoint) === resolve(entryPath),
      code: codeByName.get(basename(path)) ?? '',
      inputPaths,
      staticImports: imports.filter(({ kind }) => kind === 'import-statement').map((item) => basename(item.path)),
    });
  }
  return modules;
}

/** Converts `source` to CommonJS. The main chunk inlines the modules in `mainNames`; all other imports become IDs. */
async function linkChunk(source: string, modules: SplitModules, mainNames: string[], isMain: boolean): Promise<string> {
  const resolveChunks: Plugin = {
    name: 'resolve-chunks',
    setup(bundler) {
      bundler.onResolve({ filter: /./ }, ({ path }) => {
        const name = basename(path);
        const mainIndex = mainNames.indexOf(name);
        if (mainIndex < 0) return { path: modules.get(name)?.id ?? path, external: true };
        return isMain ? { path: name, namespace: 'chunk' } : { path: `${MAIN_CHUNK_ID}#m${mainIndex}`, external: true };
      });
      bundler.onLoad({ filter: /./ }, ({ path }) => ({ contents: modules.get(path)?.code }));
    },
  };
  const { outputFiles } = await build({
    ...COMMON_OPTIONS,
    define: {},
    stdin: { contents: source },
    format: 'cjs',
    minify: true,
    banner: { js: '"use strict";' },
    // A template literal may contain a line break, and the loader provides only `require`.
    supported: { 'template-literal': false, 'dynamic-import': false },
    plugins: [resolveChunks],
  });
  return (outputFiles[0]?.text ?? '').replace('\n', '');
}
