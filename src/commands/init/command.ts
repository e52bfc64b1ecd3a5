import { getHostCompatibility } from '../../hosts/claude/install/host-version.ts';
import { getInstallPaths, type InstallPaths } from '../../hosts/claude/install/install-paths.ts';
import { assertNoDowngrade, findRuleFile } from '../../hosts/claude/install/plan.ts';
import { findPeerHooks } from '../../hosts/claude/install/status.ts';
import type { ClaudeWorkspace } from '../../hosts/claude/launch.ts';
import { applyChange, type Change } from '../../install/changes.ts';
import { listProblems } from '../../rules/load.ts';
import { formatPath } from '../../terminal/output.ts';
import { getErrorMessage } from '../../util/strings.ts';
import { type CommonOptions, type ExitCode, openCommandWorkspace, UsageError } from '../common.ts';
import type { CommandHost } from '../hosts/command-host.ts';
import { createHosts, DEFAULT_HOST } from '../hosts/select-hosts.ts';
import { formatNextSteps } from './next-steps.ts';
import { planInstall, planPluginInstall, planUninstall } from './plan-hosts.ts';
import { printReport } from './report.ts';

export interface InstallOptions extends CommonOptions {
  user?: boolean;
  dryRun?: boolean;
  runtime?: string;
  inProcess?: boolean;
  allowDowngrade?: boolean;
  host?: string[];
  /** Undefined keeps the mode of each registration. */
  promptsOnly?: boolean;
}

export async function runInitCommand(options: InstallOptions): Promise<ExitCode> {
  const workspace = await openInstallWorkspace(options);
  const paths = getInstallPaths(workspace.launch, workspace.project, Boolean(options.user || options.inProcess));
  const allHosts = createHosts(workspace);
  const hosts = selectInstallHosts(allHosts, paths, options);
  const compatibility = hosts.some(({ name }) => name === DEFAULT_HOST)
    ? getHostCompatibility(options.inProcess ? 'in-process plugin' : 'command hook')
    : undefined;
  if (compatibility?.status === 'too-old') {
    const alternative = options.inProcess ? ', or use `init --user`' : '';
    throw new Error(`${compatibility.message}. Run \`claude update\`${alternative}. Nothing was changed.`);
  }

  const hostSteps = options.inProcess ? [] : await listHostSteps(hosts, paths, options);
  const changes = applyChanges(() => {
    if (!options.allowDowngrade) assertNoDowngrade(paths);
    return options.inProcess ? planPluginInstall(allHosts, paths) : planInstall(hosts, paths, options);
  }, options);

  const warnings = [
    ...(options.inProcess && compatibility?.status === 'unknown'
      ? [{ file: paths.pluginDirectory, message: compatibility.message }]
      : []),
    ...(await findPeerHooks(workspace)),
    ...(paths.isPersonal ? [] : (await Promise.all(hosts.map((host) => host.checkLaunchDirectory()))).flat()),
    ...listProblems(workspace.ruleSet),
  ];
  const nextSteps = [...hostSteps, ...(hostSteps.length > 0 ? [''] : []), ...formatNextSteps(workspace, paths)];
  printReport(workspace, changes, warnings, options, 'Already installed and up to date.', nextSteps);
  return 0;
}

export async function runUninstallCommand(options: InstallOptions): Promise<ExitCode> {
  const workspace = await openInstallWorkspace(options);
  const paths = getInstallPaths(workspace.launch, workspace.project, Boolean(options.user));
  const allHosts = createHosts(workspace);
  const hosts = selectInstallHosts(allHosts, paths, options);
  const remainingHosts = allHosts.filter((host) => !hosts.includes(host));
  const changes = applyChanges(() => planUninstall(hosts, remainingHosts, paths), options);

  const ruleFile = findRuleFile(paths);
  const footerLines = ruleFile && changes.length > 0 ? [`Your rules stay in ${formatPath(ruleFile, workspace)}.`] : [];
  const noChangesMessage = `context-skills is not installed${options.host ? ` for ${options.host.join(', ')}` : ''} in ${formatPath(paths.directory, workspace)}.${paths.isPersonal ? '' : ' For a personal install, add --user.'}`;
  printReport(workspace, changes, [], options, noChangesMessage, footerLines);
  return 0;
}

/** Without --host: the default host, and every other that is registered. */
function selectInstallHosts(allHosts: CommandHost[], paths: InstallPaths, options: InstallOptions): CommandHost[] {
  return allHosts.filter(
    (host) => options.host?.includes(host.name) ?? (host.name === DEFAULT_HOST || host.getMode(paths) !== 'none'),
  );
}

async function listHostSteps(hosts: CommandHost[], paths: InstallPaths, options: InstallOptions): Promise<string[]> {
  const lines: string[] = [];
  for (const host of hosts) {
    if (options.promptsOnly ?? host.getMode(paths) === 'prompts-only') {
      lines.push(
        `${host.displayName} runs the hook only for prompts. For tool calls too, use \`init --no-prompts-only\`.`,
      );
    }
    lines.push(...(await host.listNextSteps(paths)));
  }
  return lines;
}

function openInstallWorkspace(options: InstallOptions): Promise<ClaudeWorkspace> {
  if (options.config) throw new UsageError('--config does not apply: the hook reads .claude/hooks/context-skills.yml');
  return openCommandWorkspace(options);
}

function applyChanges(planChanges: () => Change[], { dryRun }: InstallOptions): Change[] {
  let changes: Change[];
  try {
    changes = planChanges();
  } catch (error) {
    throw new Error(`${getErrorMessage(error)}. Nothing was changed.`);
  }
  if (!dryRun) changes.forEach(applyChange);
  return changes;
}
