import { brotliCompressSync } from 'node:zlib';
import { type Bundle, createBundle } from './bundle.ts';
import { type DeferredChunks, deferModules } from './defer-modules.ts';
import { splitChunks } from './split-chunks.ts';

/** Large libraries that only a cache miss, a long input or a watched shell command needs. Decompressing one costs a few milliseconds. */
const COMPRESSED_PACKAGES = /node_modules\/(re2js|yaml|unbash|smol-toml)\//;

/** The file is committed to users' repositories, so it opts out of their linters and formatters. */
const TOOL_DIRECTIVES = `// biome-ignore-all lint: generated
// biome-ignore-all format: generated
// biome-ignore-all assist: generated
/* eslint no-var: "error" -- so that no configuration reports the next directive as unused */
/* eslint-disable */
// prettier-ignore
`;

/** Faster than `require`, which an old Node needs in order to print the version error. */
const BUILTIN_LOADER = 'process.getBuiltinModule ?? require';

/** Builds a command hook: the loader, then one comment line for each chunk of the program at `entryPath`. */
export async function packHook(entryPath: string, deferredChunks: DeferredChunks = {}): Promise<Bundle> {
  const chunks = await splitChunks(entryPath, {
    external: ['node:*'],
    alias: { 'get-stdin': './src/hosts/claude/get-stdin.ts', 'node:process': './src/runtime/bootstrap/process.ts' },
    inject: ['./src/runtime/bootstrap/console.ts'],
    // The loader passes BUILD_ID to each chunk.
    define: {},
    entryPoints: Object.keys(deferredChunks),
    plugins: [deferModules(deferredChunks)],
  });
  const lines = [...chunks].map(([id, chunk]) => formatChunkLine(id, chunk)).join('');
  // An old Node must be able to parse the loader, which tells the user to upgrade.
  const loader = await createBundle('src/runtime/bootstrap/loader.ts', {
    format: 'cjs',
    target: 'node18',
    external: ['node:*'],
  });
  return {
    // `prettier-ignore` applies to one statement.
    code: `${TOOL_DIRECTIVES}(function (require) {\n${loader.code}function packedChunks() {\n${lines}}\n})(${BUILTIN_LOADER});\n`,
    inputPaths: [...chunks.values()].flatMap(({ inputPaths }) => inputPaths),
  };
}

function formatChunkLine(id: string, { code, inputPaths }: Bundle): string {
  // esbuild leaves regular expressions unescaped, and V8 reads pure ASCII faster.
  const ascii = code.trim().replace(/[^\n -~]/g, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`);
  if (ascii.includes('\n')) throw new Error(`chunk ${id} contains a line break`);
  const source = `(function(module,exports,require,requireChunk,BUILD_ID){${ascii}})`;
  const isCompressed = inputPaths.some((path) => COMPRESSED_PACKAGES.test(path));
  // Secret scanners' entropy checks look for quoted or assigned strings, so the base64 text is neither.
  const payload = isCompressed ? brotliCompressSync(source).toString('base64') : source;
  return `//#${id} ${payload} // codespell:ignore\n`;
}
