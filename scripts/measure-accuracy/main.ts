// Measures rules on recorded conversations. docs/accuracy.md describes the data and the metrics.
import { existsSync, globSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Command } from 'commander';
import { type MatchInput, runMatch, type SkillRow } from './run-match.ts';

interface Turn {
  id: string;
  kind: 'prompt' | 'plan' | 'slash' | 'machine';
  prompt: string;
  previous_reply?: string;
  loaded: string[];
}

interface Label {
  id: string;
  skill: string;
  expected: boolean;
}

/** With fewer skill loads, a project's recall is too noisy to report. */
const MIN_LOAD_COUNT = 10;

function readJsonLines<Row>(path: string): Row[] {
  const lines = readFileSync(path, 'utf8').split('\n').filter(Boolean);
  return lines.map((line) => JSON.parse(line));
}

function readTurnsByProject(dataDirectory: string): Map<string, Turn[]> {
  const paths = globSync('*/turns.jsonl', { cwd: dataDirectory }).sort();
  return new Map(paths.map((path) => [dirname(path), readJsonLines<Turn>(join(dataDirectory, path))]));
}

function toMatchInput({ prompt, previous_reply }: Turn): MatchInput {
  return { prompt, previousReply: previous_reply };
}

function computePercentage(outcomes: boolean[]): number {
  return Math.round((1000 * outcomes.filter(Boolean).length) / outcomes.length) / 10;
}

function measureKeywords(dataDirectory: string, keywordsPath: string, labelsPath: string): void {
  const entries: Record<string, string[] | { keywords: string[] }> = JSON.parse(readFileSync(keywordsPath, 'utf8'));
  const skills = Object.entries(entries).map(([name, entry]) => ({
    name,
    description: name,
    keywords: Array.isArray(entry) ? entry : entry.keywords,
  }));
  const turns = [...readTurnsByProject(dataDirectory).values()].flat();
  const inputsById = new Map(turns.map((turn) => [turn.id, toMatchInput(turn)]));
  const labels = readJsonLines<Label>(labelsPath);
  const inputs = labels.map(({ id }) => inputsById.get(id) ?? { prompt: '' });

  const selectionsByMethod: Record<string, string[][]> = {
    substring: inputs.map(({ prompt }) =>
      skills
        .filter(({ keywords }) => keywords.some((keyword) => prompt.toLowerCase().includes(keyword.toLowerCase())))
        .map(({ name }) => name),
    ),
  };
  for (const key of ['any', 'asks']) {
    const rules = skills.map(({ name, keywords }) => ({ name, trigger: { [key]: keywords } }));
    selectionsByMethod[key] = runMatch(JSON.stringify({ maxSkills: rules.length, skills: rules }), skills, inputs);
  }
  console.table(
    Object.entries(selectionsByMethod).map(([method, selections]) => {
      const rows = labels.map(({ skill, expected }, i) => ({ expected, fired: !!selections[i]?.includes(skill) }));
      return {
        method,
        precision: computePercentage(rows.filter(({ fired }) => fired).map(({ expected }) => expected)),
        recall: computePercentage(rows.filter(({ expected }) => expected).map(({ fired }) => fired)),
      };
    }),
  );
}

function measureRules(dataDirectory: string, rulePathTemplate: string): void {
  const table = [];
  for (const [project, allTurns] of readTurnsByProject(dataDirectory)) {
    const rulePath = rulePathTemplate.replace('PROJECT', project);
    if (!existsSync(rulePath)) continue;
    const skills = readJsonLines<SkillRow>(join(dataDirectory, project, 'skills.jsonl'));
    const invocableNames = new Set(skills.filter((skill) => !skill.disable_model_invocation).map(({ name }) => name));
    const turns = allTurns.filter(({ kind }) => kind === 'prompt' || kind === 'plan');
    const selections = runMatch(readFileSync(rulePath, 'utf8'), skills, turns.map(toMatchInput));
    const rows = turns.map((turn, index) => ({
      loaded: invocableNames.intersection(new Set(turn.loaded)),
      selected: new Set(selections[index]),
    }));
    const hits = rows.filter(({ loaded }) => loaded.size > 0).map((row) => !row.selected.isDisjointFrom(row.loaded));
    table.push({
      project,
      prompts: rows.length,
      loads: hits.length,
      recall: hits.length >= MIN_LOAD_COUNT ? computePercentage(hits) : null,
      unused: computePercentage(rows.map(({ loaded, selected }) => !selected.isSubsetOf(loaded))),
    });
  }
  console.table(table);
}

const program = new Command('measure-accuracy');
program.command('keywords <data-directory> <keywords.json> <labels.jsonl>').action(measureKeywords);
program.command('rules <data-directory> <rule-path-template>').action(measureRules);
program.parse();
