import { recoverWith } from '../platform/debug-log.ts';
import type { FileSystem } from '../platform/file-system.ts';
import { resolvePath } from '../util/paths.ts';
import { removeDuplicates, toList } from '../util/values.ts';
import type { Launch } from '../workspace/launch.ts';
import { type Project, RULE_FILE_BASE_NAMES } from '../workspace/project.ts';
import { mapToCheckout } from '../workspace/repository.ts';
import type { FileProblem, RuleFile } from './load.ts';

// A personal installation also runs in a repository whose settings the host has not loaded. That repository must not be
// able to put its own text into the model's context, or to hide from the user that a rule fired.

interface TrustResult {
  trustedFiles: RuleFile[];
  trustWarning?: FileProblem;
}

const PRIVILEGED_RULE_KEYS = ['message', 'external', 'preload'] as const;

/** Removes the privileged keys from the project and local rule files, unless the project is trusted. */
export async function applyTrustPolicy(
  fileSystem: FileSystem,
  launch: Launch,
  project: Project,
  files: RuleFile[],
): Promise<TrustResult> {
  const checkedFiles = launch.ruleFile ? files : files.map(reportMisplacedTrustList);
  const privilegedFiles = launch.isProjectTrusted ? [] : files.filter((file) => getPrivilegedKeys(file).length > 0);
  if (!privilegedFiles[0] || (await isListedAsTrusted(fileSystem, launch, project, files))) {
    return { trustedFiles: checkedFiles };
  }
  const keyList = removeDuplicates(privilegedFiles.flatMap(getPrivilegedKeys)).map((key) => `\`${key}\``);
  const personalPath =
    findPersonalFile(files)?.path ?? `${launch.personalRuleDirectory}/${RULE_FILE_BASE_NAMES.personal}.yml`;
  return {
    trustedFiles: checkedFiles.map((file) => (file.layer === 'personal' ? file : removePrivilegedKeys(file))),
    trustWarning: {
      file: privilegedFiles[0].path,
      message: `a personal installation ignores ${keyList.join(', ')} in a project that is not trusted`,
      fix: `to trust it, add \`trustedProjects: [${JSON.stringify(project.root)}]\` to ${personalPath}`,
    },
  };
}

/** The keys of a project or local rule file that take effect only in a trusted project. */
export function getPrivilegedKeys({ layer, options, rules }: RuleFile): string[] {
  if (layer === 'personal') return [];
  const keys: string[] = PRIVILEGED_RULE_KEYS.filter((key) => rules.some((rule) => rule[key]));
  if (options.message) keys.push('message');
  if (options.notify === false) keys.push('notify: false');
  return keys;
}

function removePrivilegedKeys(file: RuleFile): RuleFile {
  const { message, notify, ...options } = file.options;
  const overrides = Object.fromEntries(PRIVILEGED_RULE_KEYS.map((key) => [key, undefined]));
  return {
    ...file,
    options: notify ? { ...options, notify } : options,
    rules: file.rules.map((rule) => ({ ...rule, ...overrides })),
  };
}

function reportMisplacedTrustList(file: RuleFile): RuleFile {
  if (file.layer === 'personal' || !file.options.trustedProjects) return file;
  const problem = { message: '`trustedProjects` is ignored in this file', fix: 'move it to your personal rule file' };
  return { ...file, problems: [...file.problems, problem] };
}

function findPersonalFile(files: RuleFile[]): RuleFile | undefined {
  return files.find(({ layer }) => layer === 'personal');
}

/** An entry for a project also covers its git worktrees, and may lead to it through a symbolic link. */
async function isListedAsTrusted(
  fileSystem: FileSystem,
  { home = '/' }: Launch,
  { root, repository }: Project,
  files: RuleFile[],
): Promise<boolean> {
  const entries = toList(findPersonalFile(files)?.options.trustedProjects);
  const listedPaths = entries.map((entry) => resolvePath(home, entry.replace(/^~/, '.')));
  if (listedPaths.length === 0) return false;
  if (listedPaths.includes(root)) return true;
  const roots = repository?.mainCheckout ? [root, mapToCheckout(repository.mainCheckout, repository, root)] : [root];
  const resolveLinks = (paths: string[]): Promise<string[]> =>
    Promise.all(paths.map((path) => fileSystem.getRealPath(path).catch(recoverWith(path, `resolve ${path}`))));
  const [realRoots, realListedPaths] = await Promise.all([resolveLinks(roots), resolveLinks(listedPaths)]);
  return realRoots.some((path) => realListedPaths.includes(path));
}
