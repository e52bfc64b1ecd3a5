import type { SpawnSyncOptions } from 'node:child_process';
import type { Sandbox } from '../test/support/sandbox.ts';

/** Runs one round of a case, and returns the measured milliseconds. */
export type Trial = (round: number) => number | Promise<number>;

/** Runs every trial once a round, in a rotating order, so that a change in the machine's load affects all equally. */
export async function interleave(trials: Trial[], rounds: number, warmUpRounds = 2): Promise<number[][]> {
  const times = trials.map((): number[] => []);
  for (let round = 0; round < warmUpRounds + rounds; round++) {
    for (let step = 0; step < trials.length; step++) {
      const index = (step + round) % trials.length;
      const time = await trials[index]?.(round);
      if (round >= warmUpRounds && time !== undefined) times[index]?.push(time);
    }
  }
  return times;
}

export async function measureDuration(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export function getQuantile(values: number[], fraction = 0.5): number {
  return values.toSorted((a, b) => a - b)[Math.round((values.length - 1) * fraction)] ?? Number.NaN;
}

/** The median, and the quartiles in parentheses. */
export function formatQuartiles(values: number[], digits: number): string {
  const [median, low, high] = [0.5, 0.25, 0.75].map((fraction) => getQuantile(values, fraction).toFixed(digits));
  return `${median} (${low} to ${high})`;
}

/** Round by round. */
export function getRatios(times: number[], baseTimes: number[]): number[] {
  return times.map((time, round) => time / (baseTimes[round] ?? Number.NaN));
}

/** Round by round. */
export function getDifferences(times: number[], baseTimes: number[]): number[] {
  return times.map((time, round) => time - (baseTimes[round] ?? Number.NaN));
}

export function printTable(title: string, head: string[], rows: string[][]): void {
  console.log(
    `\n${title}\n\n${[head, head.map((_, index) => (index ? '--:' : '---')), ...rows].map((row) => `| ${row.join(' | ')} |`).join('\n')}`,
  );
}

/** Runs a Node program for its peak memory. */
export function measurePeakMemory(
  sandbox: Sandbox,
  args: string[],
  options?: SpawnSyncOptions,
): { seconds: number; megabytes: number; stdout: string } {
  const reporter = sandbox.write(
    `${sandbox.tmp}/peak.cjs`,
    "process.on('exit', () => require('node:fs').writeSync(2, `\\n` + process.resourceUsage().maxRSS))",
  );
  // Through a shell, since a direct child would inherit this process's peak.
  const command = ['-c', 'node "$@" || exit', 'sh', '--require', reporter, ...args];
  const start = performance.now();
  const { exitCode, stdout, stderr } = sandbox.run('sh', command, options);
  if (exitCode !== 0) throw new Error(stderr);
  return { seconds: (performance.now() - start) / 1000, megabytes: Number(stderr.split('\n').at(-1)) / 1024, stdout };
}
