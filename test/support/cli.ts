import { vi } from 'vitest';

let importCount = 0;

function replaceEnvironment(env) {
  for (const name of Object.keys(process.env)) delete process.env[name];
  for (const [name, value] of Object.entries(env)) if (value !== undefined) process.env[name] = value;
}

function captureOutput(stream) {
  const chunks = [];
  const spy = vi.spyOn(stream, 'write').mockImplementation((chunk) => chunks.push(chunk) > 0);
  return { getText: () => chunks.join(''), [Symbol.dispose]: () => spy.mockRestore() };
}

/**
 * Runs the CLI's source in this process, which is much faster than `sandbox.runCli`. It replaces the process's
 * environment and working directory, so calls must not overlap. It provides no stdin.
 */
export async function runCommand(sandbox, args, { cwd = sandbox.project, env = {} } = {}) {
  const original = { env: { ...process.env }, cwd: process.cwd(), argv: process.argv };
  using stdout = captureOutput(process.stdout);
  using stderr = captureOutput(process.stderr);
  using _ = vi.spyOn(process.stdout, 'on').mockReturnThis();
  try {
    process.chdir(cwd);
    process.argv = [process.execPath, 'context-skills', ...args];
    replaceEnvironment({ ...sandbox.env, ...env });
    // A new query string evaluates the entry point again.
    const entryPath = `../../src/cli/main.ts?run=${importCount++}`;
    await import(/* @vite-ignore */ entryPath);
    return { exitCode: process.exitCode ?? 0, stdout: stdout.getText(), stderr: stderr.getText() };
  } finally {
    process.exitCode = undefined;
    process.argv = original.argv;
    replaceEnvironment(original.env);
    process.chdir(original.cwd);
  }
}
