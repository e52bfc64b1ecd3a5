import type { Sandbox } from './sandbox.ts';

/** Rewrites the project's handlers to exactly what version 0.1.0 wrote. */
export function downgradeHandlers(sandbox: Sandbox): void {
  const path = '.claude/settings.json';
  const settings = JSON.parse(sandbox.read(path), (_key, value) =>
    value?.type === 'command' ? { type: 'command', command: value.command, args: value.args, timeout: 10 } : value,
  );
  sandbox.write(path, settings);
}
