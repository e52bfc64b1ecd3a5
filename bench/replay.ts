import { randomUUID } from 'node:crypto';
import { appendFileSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { spawnClaude } from '../test/support/claude.ts';
import { CLI, createStandaloneSandbox, type Sandbox } from '../test/support/sandbox.ts';
import type { Step } from '../test/support/scripted-api.ts';
import { createRules } from './inputs.ts';
import { formatQuartiles, getRatios, interleave, measurePeakMemory, printTable } from './measure.ts';

const MB = 1024 * 1024;
const FILE_BYTES = 16 * MB;
const UUID = /(?<="uuid":")[^"]+/;

const PARSE_ONLY = `
  const { readFileSync, readdirSync } = require('node:fs');
  for (const name of readdirSync(process.argv[1]))
    for (const line of readFileSync(process.argv[1] + '/' + name, 'utf8').split('\\n')) if (line) JSON.parse(line);`;
const REPLAY = [CLI, 'replay', '--json'];

/** A conversation's lines, as the real Claude Code writes them, and their directory. */
async function recordTranscript(sandbox: Sandbox): Promise<{ directory: string; lines: string[] }> {
  const skills = [
    { name: 'git-workflow', trigger: { asks: ['commit', 'コミット'] } },
    { name: 'e2e', trigger: [{ files: '*.spec.ts' }, { commands: 'npx playwright' }] },
    ...createRules(48),
  ];
  for (const { name } of skills) sandbox.writeSkill(name);
  sandbox.writeRules({ skills });
  sandbox.runCli(['init']);
  const read = {
    tool: 'Read',
    input: { file_path: sandbox.write('a.spec.ts', 'expect(total).toBe(3);\n'.repeat(100)) },
  };
  const list = { tool: 'Bash', input: { command: 'ls' } };
  const turns: [string, Step[]][] = [
    ['Open a pull request for the login form', [{ tool: 'Skill', input: { skill: 'git-workflow' } }, list]],
    ['Why does the total come out wrong when the basket is empty?', [read, list]],
    ['テストを直してからコミットして', [list]],
    ['Looks good, now commit it', [list]],
  ];
  const conversation = await spawnClaude(sandbox, { script: turns.flatMap(([, steps]) => [...steps, 'done']) });
  for (const [prompt] of turns) await conversation.sendPrompt(prompt);
  await conversation.end();
  const directory = join(sandbox.config, 'projects', readdirSync(join(sandbox.config, 'projects'))[0] ?? '');
  const file = readdirSync(directory).find((name) => name.endsWith('.jsonl')) ?? '';
  return { directory, lines: readFileSync(join(directory, file), 'utf8').trimEnd().split('\n') };
}

/** Fills the directory with copies of the lines, each under a new id so that none counts as a fork's. */
function writeCopies(directory: string, lines: string[], bytes: number, fileBytes: number): void {
  rmSync(directory, { recursive: true });
  mkdirSync(directory);
  const size = Buffer.byteLength(lines.join('\n'));
  const batch = Array.from({ length: Math.ceil(Math.min(MB, fileBytes) / size) }, () => lines).flat();
  for (let written = 0; written < bytes;) {
    const text = Buffer.from(batch.map((line) => `${line.replace(UUID, randomUUID())}\n`).join(''));
    appendFileSync(join(directory, `${Math.floor(written / fileBytes)}.jsonl`), text);
    written += text.length;
  }
}

async function measureRow(sandbox: Sandbox, label: string, directory?: string): Promise<string[]> {
  const { seconds, megabytes, stdout } = measurePeakMemory(sandbox, REPLAY);
  const programs = directory ? [REPLAY, ['-e', PARSE_ONLY, directory]] : [];
  const [replayTimes, parseTimes] = await interleave(
    programs.map((args) => () => measurePeakMemory(sandbox, args).seconds),
    3,
    0,
  );
  const ratio = replayTimes && parseTimes ? formatQuartiles(getRatios(replayTimes, parseTimes), 2) : '';
  return [label, `${JSON.parse(stdout).prompts}`, seconds.toFixed(1), ratio, megabytes.toFixed(0)];
}

/** Time and peak memory of `replay`, against a program that only parses each line. */
export async function measureReplay(megabytes = '1024'): Promise<void> {
  const total = Number(megabytes) * MB;
  const sandbox = createStandaloneSandbox();
  const rows: string[][] = [];
  try {
    const { directory, lines } = await recordTranscript(sandbox);
    writeCopies(directory, lines, total, 1);
    rows.push(await measureRow(sandbox, 'copies of a real conversation', directory));

    writeCopies(directory, lines, total * 0.7, FILE_BYTES);
    const huge = ['{"type":"user","text":"', ...Array(Math.ceil((total * 0.3) / MB)).fill('x'.repeat(MB)), '"}\n'];
    for (const piece of huge) appendFileSync(join(directory, '0.jsonl'), piece);
    rows.push(await measureRow(sandbox, 'with 30% in one line'));

    const prompts = lines.filter((line) => line.includes('"promptSource"'));
    for (const [label, repeats] of Object.entries({ '20 KB': 400, '6 MB': 128_000 })) {
      const padding = 'The total is wrong when the basket has no items. '.repeat(repeats);
      writeCopies(
        directory,
        prompts.map((line) => line.replace('"content":"', `$&${padding}`)),
        total,
        FILE_BYTES,
      );
      rows.push(await measureRow(sandbox, `only ${label} prompts`));
    }
  } finally {
    sandbox.remove();
  }
  printTable(
    `replay: ${megabytes} MB of transcripts, 50 rules`,
    ['Transcripts', 'Prompts', 'Seconds', 'Ratio to parsing', 'Peak, MB'],
    rows,
  );
}
