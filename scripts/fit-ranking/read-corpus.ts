import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { getRequestText } from '../../src/prompt/hits.ts';
import { parsePrompt } from '../../src/prompt/prompt.ts';
import { buildIndex, type SkillIndex, type SkillText } from '../../src/ranking/build-index.ts';

export interface LabeledQuery {
  query: string;
  /** The skills that the query is labeled with. For a real prompt, the skills that Claude then loaded, if any. */
  labels: string[];
}

/** The skills and prompts of one repository. */
export interface Dataset {
  name: string;
  /** Datasets of one owner resemble each other, so they are always held out together. */
  owner: string;
  skills: SkillText[];
  index: SkillIndex;
  queries: LabeledQuery[];
}

/** Public skills with their authors' test prompts. Each of `queries` has one label. */
export interface Catalog extends Dataset {
  language: string;
  /** Queries to which the labeled skill is not relevant, though another skill may be. */
  nearMisses: LabeledQuery[];
}

export interface Corpus {
  catalogs: Catalog[];
  /** Real prompts, each with the skills of its own project. Some projects have no skills. */
  projects: Dataset[];
}

interface SkillRow {
  name: string;
  description?: string;
  when_to_use?: string;
  body?: string;
  disable_model_invocation?: boolean;
}

interface CaseRow {
  prompt: string;
  skill: string;
  should_trigger?: boolean;
}

interface TurnRow {
  kind: string;
  prompt: string;
  loaded: string[];
}

export function readCorpus(catalogDirectory: string, conversationDirectory: string): Corpus {
  const projects = listDatasets(conversationDirectory).map(readProject);
  const japaneseRows = readJsonLines<{ prompt: string; repo: string }>(join(catalogDirectory, 'everyday-ja.jsonl'));
  for (const [repo, rows] of Map.groupBy(japaneseRows, (row) => row.repo)) {
    if (projects.some(({ name }) => name === repo)) continue;
    projects.push({ ...createDataset(repo, []), queries: rows.map((row) => createQuery(row.prompt, [])) });
  }
  return { catalogs: listDatasets(catalogDirectory).map(readCatalog), projects };
}

export function isJapanese({ query }: LabeledQuery): boolean {
  return /\p{Script=Hiragana}/u.test(query);
}

function listDatasets(directory: string): string[] {
  const paths = readdirSync(directory).map((name) => join(directory, name));
  return paths.filter((path) => existsSync(join(path, 'skills.jsonl'))).sort();
}

function readCatalog(directory: string): Catalog {
  const { repo, language } = readSource(directory);
  const dataset = createDataset(repo, readSkills(directory));
  const allRows = readJsonLines<CaseRow>(join(directory, 'cases.jsonl'));
  const rows = allRows.filter((row) => dataset.index.names.includes(row.skill));
  const toQuery = (row: CaseRow): LabeledQuery => createQuery(row.prompt, [row.skill]);
  return {
    ...dataset,
    language,
    queries: rows.filter((row) => row.should_trigger).map(toQuery),
    nearMisses: rows.filter((row) => !row.should_trigger).map(toQuery),
  };
}

function readProject(directory: string): Dataset {
  const dataset = createDataset(readSource(directory).repo, readSkills(directory));
  const isIndexed = (name: string): boolean => dataset.index.names.includes(name);
  const queries = readJsonLines<TurnRow>(join(directory, 'turns.jsonl'))
    .filter((turn) => turn.kind === 'prompt' || turn.kind === 'plan')
    .map((turn) => createQuery(turn.prompt, turn.loaded.filter(isIndexed)));
  return { ...dataset, queries };
}

function readSource(directory: string): { repo: string; language: string } {
  return JSON.parse(readFileSync(join(directory, 'source.json'), 'utf8'));
}

function readSkills(directory: string): SkillText[] {
  return readJsonLines<SkillRow>(join(directory, 'skills.jsonl'))
    .filter((row) => !row.disable_model_invocation)
    .map((row) => ({
      name: row.name,
      description: row.description ?? '',
      whenToUse: row.when_to_use ?? '',
      body: row.body ?? '',
    }));
}

function createDataset(repo: string, skills: SkillText[]): Omit<Dataset, 'queries'> {
  return { name: repo, owner: repo.replace(/\/.*/, ''), skills, index: buildIndex(skills) };
}

function createQuery(prompt: string, labels: string[]): LabeledQuery {
  return { query: getRequestText(parsePrompt(prompt)), labels };
}

function readJsonLines<Row>(path: string): Row[] {
  const lines = readFileSync(path, 'utf8').split('\n').filter(Boolean);
  return lines.map((line) => JSON.parse(line));
}
