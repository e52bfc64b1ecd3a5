import { type SpawnSyncOptions, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { createProjectWriter } from './project-writer.ts';

export const CHECKOUT: string = fileURLToPath(new URL('../..', import.meta.url));
export const CLI: string = join(CHECKOUT, 'dist/cli.js');
export const HOOK: string = join(CHECKOUT, 'dist/context-skills.cjs');
/** All sandboxes share it, so that the CLI is compiled only once. */
export const NODE_COMPILE_CACHE: string = join(CHECKOUT, 'node_modules/.cache/compile-cache');
const BUN: string = join(CHECKOUT, 'node_modules/.bin/bun');
export const CLAUDE: string = join(
  CHECKOUT,
  `node_modules/@anthropic-ai/claude-agent-sdk-${process.platform}-${process.arch}/claude`,
);

export type Sandbox = ReturnType<typeof createStandaloneSandbox>;

/** A git repository and an empty home directory, with a clean environment. The caller must call `remove`. */
export function createStandaloneSandbox(name = 'project') {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'context-skills-test-')));
  const [project, home, tmp, bin] = [name, 'home', 'tmp', 'bin'].map((directory) => join(root, directory)) as [
    string,
    string,
    string,
    string,
  ];
  for (const directory of [project, home, tmp, bin]) mkdirSync(directory, { recursive: true });
  for (const [link, target] of Object.entries({ node: process.execPath, claude: CLAUDE, bun: BUN }))
    symlinkSync(target, join(bin, link));
  const config = join(home, '.claude');
  const env: Record<string, string | undefined> = {
    PATH: `${bin}:/usr/bin:/bin`,
    HOME: home,
    TMPDIR: tmp,
    CLAUDE_CONFIG_DIR: config,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    DISABLE_AUTOUPDATER: '1',
  };

  function run(program: string, args: string[], options: SpawnSyncOptions = {}) {
    const result = spawnSync(program, args, {
      cwd: project,
      maxBuffer: 1 << 30,
      ...options,
      env: { ...env, ...options.env },
      encoding: 'utf8',
    });
    if (result.error && result.status === null) throw result.error;
    return { exitCode: result.status, stdout: result.stdout, stderr: result.stderr };
  }

  function writeFile(path: string, content: string | Buffer): void {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
  }

  // The minimum that git accepts as a repository, which saves a `git init` process for each sandbox.
  for (const directory of ['objects', 'refs']) mkdirSync(join(project, '.git', directory), { recursive: true });
  writeFile(join(project, '.git/HEAD'), 'ref: refs/heads/main\n');
  return {
    root,
    project,
    home,
    config,
    tmp,
    bin,
    env,
    run,
    ...createProjectWriter(project, writeFile),
    read: (path: string): string => readFileSync(resolve(project, path), 'utf8'),
    runCli: (args: string[], options?: SpawnSyncOptions) =>
      run(process.execPath, [CLI, ...args], { ...options, env: { NODE_COMPILE_CACHE, ...options?.env } }),
    remove: (): void => rmSync(root, { recursive: true, force: true, maxRetries: 3 }),
  };
}
