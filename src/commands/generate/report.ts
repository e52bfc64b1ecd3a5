import { formatTable } from '../../terminal/output.ts';
import { escapeControls, formatCount, truncateText } from '../../util/strings.ts';
import { type Draft, type DraftSource, isValidDraft, type TargetSkill } from './draft.ts';

/** An entry of `skills` in `generate --json`, so its keys are public. */
export interface SkillReport {
  name: string;
  status: 'drafted' | 'rejected' | 'no-draft';
  source: DraftSource | null;
  repaired: boolean;
  examples: { passed: number; failed: number } | null;
  history: { fires: number; prompts: number } | null;
  problems: string[];
  notes: string[];
}

const SOURCE_LABELS: Record<DraftSource, string> = {
  'skill-file': 'shipped file',
  frontmatter: 'frontmatter',
  model: 'model',
  answer: '--from',
};
const STATUS_LABELS: Record<SkillReport['status'], string> = {
  drafted: 'ok',
  rejected: 'omitted',
  'no-draft': 'no draft',
};
const MAX_DETAIL_LENGTH = 400;

/** Reports the last of `drafts` for `skill`. */
export function createSkillReport(skill: TargetSkill, drafts: Draft[], promptCount: number): SkillReport {
  const attempts = drafts.filter((draft) => draft.skill === skill);
  const draft = attempts.pop();
  const fires = draft?.historyMatchCount;
  const shippedProblems = attempts
    .filter(({ source }) => source !== 'model')
    .flatMap(({ source, problems }) => problems.map((problem) => `${SOURCE_LABELS[source]} not used: ${problem}`));
  let status: SkillReport['status'] = 'no-draft';
  if (draft) status = isValidDraft(draft) ? 'drafted' : 'rejected';
  return {
    name: skill.name,
    status,
    source: draft?.source ?? null,
    repaired: status === 'drafted' && attempts.some(({ source }) => source === 'model'),
    examples: draft?.examples ?? null,
    history: fires === undefined || promptCount === 0 ? null : { fires, prompts: promptCount },
    problems: draft?.problems ?? [],
    notes: [...shippedProblems, ...(draft?.notes ?? [])],
  };
}

/** The problems and notes of each skill, then the table. */
export function formatReport(reports: SkillReport[], promptCount: number): string[] {
  const lines: string[] = [];
  for (const { name, problems, notes } of reports) {
    const details = [...problems.map((text) => `  error: ${text}`), ...notes.map((text) => `  note: ${text}`)];
    if (details.length > 0) lines.push('', name, ...details.map((line) => truncateText(line, MAX_DETAIL_LENGTH)));
  }
  const rows = reports.map(({ name, status, source, repaired, examples, history }) => {
    const exampleCount = examples ? examples.passed + examples.failed : 0;
    return [
      escapeControls(name),
      STATUS_LABELS[status],
      source ? SOURCE_LABELS[source] + (repaired ? ', repaired' : '') : '-',
      exampleCount > 0 ? `${examples?.passed}/${exampleCount} pass` : '-',
      history ? `${history.fires} (${((history.fires / history.prompts) * 100).toFixed(1)}%)` : '-',
    ];
  });
  const historyTitle = promptCount > 0 ? `fires on ${formatCount(promptCount, 'past prompt')}` : 'history (none)';
  return [...lines, '', ...formatTable([['skill', 'rule', 'source', 'examples', historyTitle], ...rows]), ''];
}

export function printStatus(...lines: string[]): void {
  process.stderr.write(lines.map((line) => `${escapeControls(line)}\n`).join(''));
}
