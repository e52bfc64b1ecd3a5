import type { SpawnSyncOptions } from 'node:child_process';
import { rmSync } from 'node:fs';
import { stringify } from 'yaml';
import type { RuleFileInput } from '../src/rules/input.ts';
import { createPayloads } from '../test/support/payloads.ts';
import { createStandaloneSandbox, HOOK, type Sandbox } from '../test/support/sandbox.ts';
import { writeSkills } from './inputs.ts';
import {
  formatQuartiles,
  getQuantile,
  getRatios,
  interleave,
  measureDuration,
  measurePeakMemory,
  printTable,
} from './measure.ts';

// Measures whole processes, as ratios to an empty Node program.

type PayloadFactory = (payloads: ReturnType<typeof createPayloads>) => object;

export interface ProcessCase {
  label: string;
  sandbox: Sandbox;
  /** The default runs the command hook. */
  args?: string[];
  input?: PayloadFactory;
  /** What stdout must contain, so that a failure is never timed as a success. If empty, stdout must be empty. */
  expectedText: string;
  before?: () => void;
}

export const HINT_MARKER = 'skill=';
const sandboxes: Sandbox[] = [];

/** `compareProcesses` removes the project. */
export function createProject(ruleFile: RuleFileInput, skillCount: number): Sandbox {
  const sandbox = createStandaloneSandbox();
  sandbox.writeRules(stringify(ruleFile));
  writeSkills(sandbox, skillCount);
  sandboxes.push(sandbox);
  return sandbox;
}

export function createPromptFactory(text = ''): PayloadFactory {
  return (payloads) => payloads.prompt(text);
}

export function createCacheRemover(sandbox: Sandbox): () => void {
  return () => rmSync(`${sandbox.tmp}/context-skills-${process.getuid?.()}`, { recursive: true, force: true });
}

/** Each run is a new conversation, so one that fires always writes the conversation state. */
function prepareRun({ sandbox, input, before }: ProcessCase): SpawnSyncOptions {
  before?.();
  return {
    input: Buffer.from(input ? JSON.stringify(input(createPayloads(sandbox.project))) : ''),
    env: { CLAUDE_PROJECT_DIR: sandbox.project },
  };
}

async function measureRun(processCase: ProcessCase): Promise<number> {
  const { label, sandbox, args = [HOOK], expectedText } = processCase;
  const options = prepareRun(processCase);
  let result = { stdout: '', stderr: '' };
  const durationMs = await measureDuration(() => {
    result = sandbox.run(process.execPath, args, options);
  });
  const isExpected = expectedText ? result.stdout.includes(expectedText) : result.stdout === '';
  if (!isExpected) throw new Error(`${label}: unexpected output: ${result.stdout}${result.stderr}`);
  return durationMs;
}

/** Prints a table of the cases whose label contains `filter`. */
export async function compareProcesses(
  title: string,
  cases: ProcessCase[],
  rounds: number,
  filter = '',
): Promise<void> {
  const sandbox = createProject({}, 0);
  const allCases: ProcessCase[] = [
    { label: 'an empty Node program', sandbox, args: [sandbox.write('empty.cjs', '')], expectedText: '' },
    ...cases.filter(({ label }) => label.includes(filter)),
  ];
  const times = await interleave(
    allCases.map((each) => () => measureRun(each)),
    rounds,
    1,
  );
  const peaks = allCases.map(
    (each) => measurePeakMemory(each.sandbox, each.args ?? [HOOK], prepareRun(each)).megabytes,
  );
  const rows = allCases.map(({ label }, index) => [
    label,
    getQuantile(times[index] ?? []).toFixed(0),
    formatQuartiles(getRatios(times[index] ?? [], times[0] ?? []), 2),
    ((peaks[index] ?? 0) / (peaks[0] ?? 1)).toFixed(2),
  ]);
  printTable(title, ['Case', 'ms', 'Time ratio', 'Memory ratio'], rows);
  for (const each of sandboxes.splice(0)) each.remove();
}
