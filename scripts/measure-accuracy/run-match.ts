import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempDisposableSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { stringify } from 'yaml';

export interface SkillRow {
  name: string;
  description?: string;
  when_to_use?: string;
  disable_model_invocation?: boolean;
  body?: string;
}

export interface MatchInput {
  prompt: string;
  previousReply?: string;
}

const CLI_PATH = join(import.meta.dirname, '../../src/cli/main.ts');

/** Runs `match --jsonl` in a temporary project. Returns the selected skill names for each of `inputs`. */
export function runMatch(ruleText: string, skills: SkillRow[], inputs: MatchInput[]): string[][] {
  using directory = mkdtempDisposableSync(join(tmpdir(), 'context-skills-accuracy-'));
  const project = join(directory.path, 'project');
  const files = new Map(skills.map((skill) => [getSkillPath(skill.name), formatSkill(skill)]));
  files.set('.claude/hooks/context-skills.yml', ruleText);
  for (const [path, text] of files) {
    mkdirSync(dirname(join(project, path)), { recursive: true });
    writeFileSync(join(project, path), text);
  }
  const { stdout, stderr } = spawnSync(process.execPath, [CLI_PATH, 'match', '--jsonl'], {
    cwd: project,
    env: { HOME: directory.path, TMPDIR: directory.path },
    input: inputs.map((input) => JSON.stringify(input)).join('\n'),
    encoding: 'utf8',
    maxBuffer: Number.POSITIVE_INFINITY,
  });
  const lines = stdout.split('\n').filter(Boolean);
  if (lines.length !== inputs.length)
    throw new Error(`${inputs.length} inputs gave ${lines.length} results: ${stderr}`);
  return lines.map((line) => JSON.parse(line).skills.map(({ name }: SkillRow) => name));
}

/** A command in a subdirectory gets the same `namespace:name` as a plugin's skill, and needs no plugin. */
function getSkillPath(name: string): string {
  return name.includes(':') ? `.claude/commands/${name.replaceAll(':', '/')}.md` : `.claude/skills/${name}/SKILL.md`;
}

function formatSkill({ description, when_to_use, disable_model_invocation, body = '' }: SkillRow): string {
  const fields = { description, when_to_use, 'disable-model-invocation': disable_model_invocation };
  return `---\n${stringify(fields, (_key, value) => value || undefined)}---\n${body}\n`;
}
