import type { Diagnostic } from '../../diagnostics/diagnostic.ts';
import type { Workspace } from '../../engine/workspace.ts';
import type { InstallPaths } from '../../hosts/claude/install/install-paths.ts';
import type { Change } from '../../install/changes.ts';
import type { FileProblem } from '../../rules/load.ts';

export interface RegistrationOptions {
  runtime: string | undefined;
  promptsOnly: boolean;
}

/** `none` also stands for an installation that starts no process, such as the plugin. */
export type RegistrationMode = 'none' | 'prompts-only' | 'full';

/** One host, as the commands see it from the launch directory. `paths` selects the project or personal scope. */
export interface CommandHost {
  name: string;
  displayName: string;
  /** With `applyTrust`, the project's rules are restricted if only a personal installation runs here. */
  openWorkspace(applyTrust: boolean): Promise<Workspace>;
  getMode(paths: InstallPaths): RegistrationMode;
  /** The empty parts of the host's settings, which `uninstall` must keep. */
  listEmptyParts(paths: InstallPaths): string[];
  planRegistration(paths: InstallPaths, options: RegistrationOptions): Change[];
  planRemoval(paths: InstallPaths, partsToKeep: string[]): Change[];
  /** What the user must do, or may do, after `init`. */
  listNextSteps(paths: InstallPaths): Promise<string[]>;
  /** Why the project's hook does not run in the launch directory. */
  checkLaunchDirectory(): Promise<FileProblem[]>;
  /** Whether any installation runs in the launch directory. */
  isInstalled(): Promise<boolean>;
  isDisabled(): Promise<boolean>;
  checkRules(): Promise<Diagnostic[]>;
  checkInstallation(): Promise<Diagnostic[]>;
}
