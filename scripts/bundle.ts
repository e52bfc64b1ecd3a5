import { createHash } from 'node:crypto';
import { globSync, readFileSync } from 'node:fs';
import { type BuildOptions, build } from 'esbuild';

export interface Bundle {
  code: string;
  /** The source files that contributed code. */
  inputPaths: string[];
}

/** A hash of every build input, so that no build reads the cache of another. */
function computeBuildId(): string {
  const hash = createHash('sha256');
  for (const path of globSync(['{src,hooks,scripts}/**/*.ts', 'package-lock.json']).sort()) {
    hash.update(readFileSync(path));
  }
  return hash.digest('hex').slice(0, 12);
}

export const COMMON_OPTIONS = {
  bundle: true,
  // For older targets, esbuild turns valibot's unused regular expressions into calls that it cannot tree-shake.
  target: 'esnext',
  // Selects ES module builds: they can be tree-shaken, and yaml's imports nothing from Node.
  platform: 'neutral',
  mainFields: ['module', 'main'],
  legalComments: 'none',
  metafile: true,
  write: false,
  define: { BUILD_ID: JSON.stringify(computeBuildId()) },
} satisfies BuildOptions;

export async function createBundle(entryPath: string, options: BuildOptions): Promise<Bundle> {
  const { outputFiles, metafile } = await build({ ...COMMON_OPTIONS, ...options, entryPoints: [entryPath] });
  const inputPaths = Object.values(metafile?.outputs ?? {}).flatMap((output) => Object.keys(output.inputs));
  return { code: outputFiles?.[0]?.text ?? '', inputPaths };
}
