import type { FileSystem } from '../platform/file-system.ts';
import type { DirectoryWalker } from '../platform/walk-directories.ts';
import type { Launch } from '../workspace/launch.ts';
import type { Project } from '../workspace/project.ts';

export interface DiscoveryContext<HostLaunch extends Launch = Launch> {
  fileSystem: FileSystem;
  launch: HostLaunch;
  project: Project;
  walkDirectories: DirectoryWalker;
  /** Receives a warning for each search that stopped at a limit. */
  limitWarnings: Set<string>;
}
