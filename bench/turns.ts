import { PROMPTS } from './inputs.ts';
import { formatQuartiles, getQuantile, printTable } from './measure.ts';
import { measureTurnOverhead, type TurnCase } from './measure-turns.ts';
import { BUN_HOOK, COMMAND_HOOK, type Mode, PEER, PLUGIN, PROMPTS_ONLY, SDK } from './modes.ts';

const SHORT = { ruleCount: 50, prompts: PROMPTS.english, rounds: 60, turnsPerConversation: 10 };
const LONG = { ...SHORT, prompts: PROMPTS.long, rounds: 30, turnsPerConversation: 2 };

/** Each case with the highest acceptable ratio of a mode's overhead to the peer's. */
const TARGETS: [TurnCase, [Mode, number][]][] = [
  [
    { ...SHORT, label: 'a prompt' },
    [
      [PLUGIN, 0.2],
      [COMMAND_HOOK, 1.3],
    ],
  ],
  [
    { ...SHORT, label: 'a prompt and five Reads', readCount: 5, rounds: 40, turnsPerConversation: 4 },
    [
      [PLUGIN, 0.5],
      [COMMAND_HOOK, 7],
      [PROMPTS_ONLY, 1.5],
    ],
  ],
  [{ ...LONG, label: 'a 100 KB prompt' }, [[PLUGIN, 0.5]]],
  [{ ...SHORT, label: 'the first prompt after a start', precondition: 'start', rounds: 20 }, [[PLUGIN, 1]]],
];

const CASES: TurnCase[] = [
  ...[50, 1000].flatMap((ruleCount) => [
    { ...SHORT, ruleCount, label: `${ruleCount} rules, English` },
    { ...SHORT, ruleCount, label: `${ruleCount} rules, Japanese`, prompts: PROMPTS.japanese },
    { ...LONG, ruleCount, label: `${ruleCount} rules, 100 KB` },
  ]),
  { ...SHORT, label: '50 rules, silent', prompts: PROMPTS.silent },
  { ...SHORT, label: '50 rules, after a rule edit', precondition: 'rule-edit' },
];

export async function measureTargets(filter = ''): Promise<void> {
  const rows: string[][] = [];
  for (const [turnCase, targets] of TARGETS.filter(([{ label }]) => label.includes(filter))) {
    const overhead = await measureTurnOverhead([PEER, ...targets.map(([mode]) => mode)], turnCase);
    const peerMs = getQuantile(overhead.get(PEER) ?? []);
    for (const [mode, target] of targets) {
      const times = overhead.get(mode) ?? [];
      const ratio = getQuantile(times) / peerMs;
      const result = ratio <= target ? 'met' : 'missed';
      rows.push([
        `${mode.label}, ${turnCase.label}`,
        formatQuartiles(times, 1),
        peerMs.toFixed(1),
        ratio.toFixed(2),
        `${target}`,
        result,
      ]);
    }
  }
  printTable('Overhead of a turn with 50 rules', ['Case', 'ms', 'Peer, ms', 'Ratio', 'Target', 'Result'], rows);
}

export async function measureModes(filter = ''): Promise<void> {
  const modes = [PEER, COMMAND_HOOK, BUN_HOOK, PLUGIN, SDK];
  const rows: string[][] = [];
  for (const turnCase of CASES.filter(({ label }) => label.includes(filter))) {
    const overhead = await measureTurnOverhead(modes, turnCase);
    rows.push([turnCase.label, ...overhead.values().map((times) => formatQuartiles(times, 1))]);
  }
  printTable('Milliseconds added to a turn of Claude Code', ['Case', ...modes.map(({ label }) => label)], rows);
}
