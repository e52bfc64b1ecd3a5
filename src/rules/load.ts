import { type FileSystem, readOptionalFile } from '../platform/file-system.ts';
import { getErrorMessage } from '../util/strings.ts';
import type { Layer } from '../workspace/launch.ts';
import type { RuleFileLocation } from '../workspace/project.ts';
import type { CompiledFile, Problem, Rule, RuleOptions } from './rule.ts';

export interface RuleFile extends CompiledFile {
  layer: Layer;
  path: string;
}

export interface RuleSet {
  files: RuleFile[];
  options: RuleOptions;
  /** The last layer's first, then in file order: the order that breaks ties. */
  rules: Rule[];
  /** Present when keys of the project's files are ignored because the project is not trusted. */
  trustWarning?: FileProblem;
}

export interface FileProblem extends Problem {
  file: string;
}

export function loadRuleFiles(fileSystem: FileSystem, places: RuleFileLocation[]): Promise<RuleFile[]> {
  return Promise.all(
    places.map(async ({ layer, path, duplicatePath }) => {
      const file = await loadRuleFile(fileSystem, path);
      const ignored = duplicatePath
        ? [{ message: `${duplicatePath} is ignored because this file exists`, fix: 'merge the two' }]
        : [];
      return { ...file, layer, path, problems: [...file.problems, ...ignored] };
    }),
  );
}

async function loadRuleFile(fileSystem: FileSystem, path: string): Promise<CompiledFile> {
  let text: string;
  try {
    const content = await readOptionalFile(fileSystem, path);
    if (content === undefined) throw new Error('the file or its symlink target does not exist');
    text = content;
  } catch (error) {
    return { options: {}, rules: [], problems: [{ message: `cannot read this rule file: ${getErrorMessage(error)}` }] };
  }
  // The text itself is the stamp, so the cache cannot be stale. The parsers load only on a miss.
  return fileSystem.cached(`rules ${path}`, text, async () => (await import('./parse.ts')).parseRuleFile(text));
}

/** Layers the files: a later one replaces rules of the same name, and overrides options one by one. */
export function mergeLayers(files: RuleFile[]): RuleSet {
  let options: RuleOptions = { maxSkills: 3, notify: true, auto: false };
  let rules: Rule[] = [];
  for (const file of files) {
    const replaced = new Set(rules.length > 0 ? file.rules.map(({ name }) => name) : []);
    options = { ...options, ...file.options };
    rules = file.rules.concat(rules.filter(({ name }) => !replaced.has(name)));
  }
  return { files, options, rules };
}

export function listProblems({ files }: RuleSet): FileProblem[] {
  return files.flatMap(({ path, problems }) => problems.map((problem) => ({ file: path, ...problem })));
}

export function formatLocation({ file, line, column }: Omit<FileProblem, 'message'>): string {
  return [file, line, column].filter(Boolean).join(':');
}
