import type { FileSystem } from '../platform/file-system.ts';
import { createDirectoryWalker } from '../platform/walk-directories.ts';
import { loadRuleFiles, mergeLayers, type RuleFile, type RuleSet } from '../rules/load.ts';
import { applyTrustPolicy } from '../rules/trust.ts';
import type { SkillCatalog } from '../skills/catalog.ts';
import type { DiscoveryContext } from '../skills/discovery-context.ts';
import { createLazyGetter } from '../util/values.ts';
import type { Launch } from '../workspace/launch.ts';
import { locateProject, type Project } from '../workspace/project.ts';
import type { HostAdapter } from './host-adapter.ts';

/** A snapshot of the rules and skills. The hook opens one for each event, and a command one for all its inputs. */
export interface Workspace<HostLaunch extends Launch = Launch> extends DiscoveryContext<HostLaunch> {
  host: HostAdapter<HostLaunch>;
  ruleSet: RuleSet;
  getCatalog(): SkillCatalog;
}

/** `inlineFiles` are layered over the rule files on disk. */
export async function openWorkspace<HostLaunch extends Launch>(
  host: HostAdapter<HostLaunch>,
  fileSystem: FileSystem,
  launch: HostLaunch,
  inlineFiles: RuleFile[] = [],
): Promise<Workspace<HostLaunch>> {
  const project = await locateProject(fileSystem, launch);
  const files = await loadRuleFiles(fileSystem, project.ruleFiles);
  const { trustedFiles, trustWarning } = await applyTrustPolicy(fileSystem, launch, project, files);
  const ruleSet = { ...mergeLayers([...trustedFiles, ...inlineFiles]), trustWarning };
  return createWorkspace(host, fileSystem, launch, project, ruleSet);
}

export function createWorkspace<HostLaunch extends Launch>(
  host: HostAdapter<HostLaunch>,
  fileSystem: FileSystem,
  launch: HostLaunch,
  project: Project,
  ruleSet: RuleSet,
): Workspace<HostLaunch> {
  const { repository } = project;
  const walkDirectories = createDirectoryWalker(fileSystem, {
    directory: repository?.root ?? project.root,
    excludeFile: repository && `${repository.gitDirectory}/info/exclude`,
  });
  const context = { fileSystem, launch, project, walkDirectories, limitWarnings: new Set<string>() };
  return { ...context, host, ruleSet, getCatalog: createLazyGetter(() => host.createCatalog(context)) };
}
