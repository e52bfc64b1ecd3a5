import { readFileSync, statSync, writeSync } from 'node:fs';
import { Script } from 'node:vm';
import { readCodeCache, writeCodeCache } from './code-cache.ts';

// The entry point of the command hook. Parsing the whole program would take Node longer than running it. So the build
// packs each chunk into a comment line, `//#ID PAYLOAD // DIRECTIVE`, which is compiled on demand from V8's code cache.
// PAYLOAD is a function expression, either as text or compressed with Brotli and encoded as base64.

declare const BUILD_ID: string;
/** Its body is the comment lines. */
declare function packedChunks(): void;

const MAIN_CHUNK_ID = 'main';
const MIN_NODE_MAJOR_VERSION = 26;

// Node has just read this file, and a function's text is a slice of that string. Bun strips comments first.
const packedText = process.versions.bun ? readFileSync(__filename, 'latin1') : packedChunks.toString();
// A formatter may indent the lines.
const packedLines = packedText.split('\n').map((line) => line.trimStart());
const modules = new Map<string, { exports: Record<string, unknown> }>();

// The chunks key their cached data by this ID, so that no other file reads what an edited copy of the hook computed.
const fileStats = statSync(__filename);
const fileBuildId = `${BUILD_ID}-${fileStats.ino}-${fileStats.ctimeMs}`;

/** `specifier` is `node:NAME`, a chunk ID, or `ID#NAME` for one export of a chunk. */
function requireChunk(specifier: string): unknown {
  if (specifier.startsWith('node:')) return require(specifier);
  const [id = '', exportName] = specifier.split('#');
  let module = modules.get(id);
  if (!module) {
    module = { exports: {} };
    modules.set(id, module);
    const runChunk = compileChunk(id, readChunkSource(id)).runInThisContext();
    // The stubs of deferred modules need a name that esbuild does not treat as `require`.
    runChunk(module, module.exports, requireChunk, requireChunk, fileBuildId);
  }
  return exportName ? module.exports[exportName] : module.exports;
}

function readChunkSource(id: string): string {
  const label = `//#${id} `;
  const line = packedLines.find((candidate) => candidate.startsWith(label))?.slice(label.length);
  if (!line) exitWithError(`chunk ${id} is missing from ${__filename}; run \`context-skills init\``);
  if (line.startsWith('(')) return line;
  const compressed = Buffer.from(line.slice(0, line.indexOf(' ')), 'base64');
  return require('node:zlib').brotliDecompressSync(compressed).toString();
}

function compileChunk(id: string, source: string): Script {
  if (process.versions.bun) return new Script(source);
  const cacheName = `code-${BUILD_ID}-${process.versions.v8}-${process.arch}-${id.replace(/\W/g, '_')}`;
  const cachedData = readCodeCache(cacheName, source);
  if (cachedData) {
    const script = new Script(source, { cachedData });
    if (!script.cachedDataRejected) return script;
  }

  // V8 caches only compiled functions. Each event calls different functions of these chunks, so compile them all.
  const { setFlagsFromString } = require('node:v8');
  if (id === MAIN_CHUNK_ID || id.startsWith('deferred:') || id.startsWith('shared:src/'))
    setFlagsFromString('--no-lazy');
  // Without a new `filename`, V8 would reuse the script that it compiled when it rejected the cache.
  const script = new Script(source, { filename: id });
  setFlagsFromString('--lazy');
  process.once('exit', () => writeCodeCache(cacheName, source, script.createCachedData()));
  return script;
}

/** Exit code 1 shows the message and does not block the prompt. */
function exitWithError(message: string): never {
  writeSync(2, `context-skills: ${message}\n`);
  process.exit(1);
}

// Bun reports the version of Node that it emulates.
if (!process.versions.bun && Number.parseInt(process.versions.node, 10) < MIN_NODE_MAJOR_VERSION) {
  exitWithError(
    `the hook requires Node.js ${MIN_NODE_MAJOR_VERSION} or later, but ${process.execPath} is ${process.versions.node}`,
  );
}
requireChunk(MAIN_CHUNK_ID);
