import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import type { BuildOptions } from 'esbuild';
import manifest from '../package.json' with { type: 'json' };
import { BUNDLE_MARKER } from '../src/install/markers.ts';
import { type Bundle, createBundle } from './bundle.ts';
import { formatLicenseNotices } from './licenses.ts';
import { packHook } from './pack-hook.ts';

/** Each bundle is distributed alone, so each ends with the licenses of its libraries. Returns its input paths. */
function writeBundle(path: string, { code, inputPaths }: Bundle, shebang = ''): string[] {
  const header = `${shebang}// ${BUNDLE_MARKER} ${manifest.version}. Generated: do not edit. Licenses are at the end.\n`;
  const notices = formatLicenseNotices(inputPaths).replaceAll('*/', '* /').replaceAll('©', '(c)');
  writeFileSync(path, `${header}${code}/*\n${notices}*/\n`, { mode: shebang ? 0o755 : 0o644 });
  return inputPaths;
}

/** The SDK's declarations import none of our types except that of the rule file. */
function writeSdkDeclarations(): void {
  const flags = '--declaration --emitDeclarationOnly --noEmit false --noCheck --rootDir . --outDir dist/all'.split(' ');
  execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', ...flags], { stdio: 'inherit' });
  copyFileSync('dist/all/src/rules/input.d.ts', 'dist/rules.d.ts');
  const declarations = readFileSync('dist/all/src/hosts/claude/sdk.d.ts', 'utf8');
  writeFileSync('dist/sdk.d.ts', declarations.replace('../../rules/input.ts', './rules.js'));
  rmSync('dist/all', { recursive: true });
}

// Some of the libraries are CommonJS.
const requireShim = "import { createRequire } from 'node:module'; const require = createRequire(import.meta.url);";
const nodeOptions: BuildOptions = { format: 'esm', platform: 'node', banner: { js: requireShim } };

// In Claude Code's plugin sandbox, looking up a global costs about ten times as much as looking up a local variable.
const globals = 'const { Array, Boolean, Date, JSON, Map, Math, Number, Object, Promise, Set, String } = globalThis;';
// Claude Code does not read a plugin module that is larger than 1 MiB.
const pluginOptions: BuildOptions = { format: 'esm', minifyWhitespace: true, banner: { js: globals } };

const DEFERRED_CHUNKS = {
  // A prompt without a keyword and a tool call that matches nothing need none of these.
  'deferred:matching': [
    'src/intent/classifier.ts',
    'src/text/language.ts',
    'src/prompt/hits.ts',
    'src/hosts/claude/skills/discovery.ts',
  ],
  // An English prompt needs neither of these.
  'deferred:cjk': ['src/intent/japanese.ts', 'src/intent/chinese-korean.ts'],
  'deferred:european': ['src/intent/foreign-refusals.ts', 'src/text/foreign-inflection.ts'],
};

mkdirSync('dist', { recursive: true });
const inputPaths = [
  ...writeBundle('dist/context-skills.cjs', await packHook('hooks/command.ts', DEFERRED_CHUNKS)),
  ...writeBundle('dist/plugin.js', await createBundle('hooks/plugin.ts', pluginOptions)),
  ...writeBundle('dist/sdk.js', await createBundle('hooks/sdk.ts', nodeOptions)),
  ...writeBundle('dist/cli.js', await createBundle('src/cli/main.ts', nodeOptions), '#!/usr/bin/env node\n'),
];
writeFileSync('dist/THIRD-PARTY-NOTICES.txt', formatLicenseNotices(inputPaths));
writeSdkDeclarations();
