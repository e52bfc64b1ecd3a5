import createIgnore from 'ignore';
import { normalize } from 'pathe';
import { recoverWith } from '../../platform/debug-log.ts';
import type { Skill } from '../../skills/skill.ts';
import { removeDuplicates, toRecord, toStringList } from '../../util/values.ts';
import type { ClaudeDiscoveryContext } from './launch.ts';
import { readSettings } from './settings.ts';
import { matchesSkillRule } from './skills/permissions.ts';

/** Whether a `deny` or `ask` rule covers reading `path` or invoking `skill`. The hook cannot ask the user. */
export async function isReadDenied(context: ClaudeDiscoveryContext, path: string, skill?: Skill): Promise<boolean> {
  const { fileSystem, launch, project } = context;
  const permissions = (await readSettings(fileSystem, launch, project)).map((file) => toRecord(file.permissions));
  const rules = [
    ...permissions.flatMap(({ deny, ask }) => [...toStringList(deny), ...toStringList(ask)]),
    ...(launch.denyRules ?? []),
  ];
  const skillNames = skill ? [skill.name, ...skill.aliases] : [];
  if (rules.some((rule) => rule === 'Read' || skillNames.some((name) => matchesSkillRule(rule, name)))) return true;
  const patterns = rules.flatMap((rule) => /^Read\((.+)\)$/.exec(rule)?.[1] ?? []);
  if (patterns.length === 0) return false;
  const realPath = await fileSystem.getRealPath(path).catch(recoverWith(path, 'resolve a file for a permission check'));
  const paths = removeDuplicates([path, normalize(realPath)]);
  return patterns.some((pattern) => paths.some((candidate) => matchesReadPattern(context, pattern, candidate)));
}

/** The patterns have gitignore syntax. `//` starts an absolute one, and `~/` one in the home directory. */
function matchesReadPattern({ launch, project }: ClaudeDiscoveryContext, pattern: string, path: string): boolean {
  const [, prefix = '', rest = ''] = /^(\/\/|~\/|\.?\/)?(.*)$/s.exec(pattern) ?? [];
  // A pattern with one leading slash is relative to its settings file. The plugin gets only the merged settings, so
  // every possible base counts.
  let bases = [launch.directory, project.root, prefix === '/' ? launch.configDirectory : undefined];
  if (prefix === '~/') bases = [launch.home];
  // An unanchored pattern also applies outside the project. Windows writes `C:/a` as `//c/a`.
  if (prefix === '//' || prefix === '') bases.push('');
  const posixPath = path.replace(/^([A-Za-z]):/, '/$1');
  const matcher = createIgnore({ ignorecase: true, allowRelativePaths: true }).add(
    prefix === '' || prefix === './' ? rest : `/${rest}`,
  );
  return bases.some((base) => {
    if (base === undefined || (prefix === '//' && base !== '')) return false;
    const basePrefix = `${base.replace(/^([A-Za-z]):/, '/$1').replace(/\/$/, '')}/`;
    return posixPath.startsWith(basePrefix) && matcher.ignores(posixPath.slice(basePrefix.length));
  });
}
