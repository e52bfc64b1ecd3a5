import { createDiagnostic, type Diagnostic } from '../../diagnostics/diagnostic.ts';
import type { Workspace } from '../../engine/workspace.ts';
import { formatProblem, printJson, printLines } from '../../terminal/output.ts';
import { type CommonOptions, type ExitCode, openCommandWorkspace } from '../common.ts';
import { findTargetSkills } from '../generate/target-skills.ts';
import type { CommandHost } from '../hosts/command-host.ts';
import { selectHosts } from '../hosts/select-hosts.ts';
import { checkRegistrationMode } from './registration-mode.ts';
import { formatSummary, isFailure } from './summary.ts';

export interface CheckOptions extends CommonOptions {
  strict?: boolean;
  host?: string[];
}

export async function runCheckCommand(options: CheckOptions): Promise<ExitCode> {
  const workspace = await openCommandWorkspace(options);
  const hosts = await selectHosts(workspace, options.host);
  // The hook never reads a file given by --config, so its installation is not checked.
  const { diagnostics, suggestions } = checkRegistrationMode(workspace, options.config ? [] : hosts);
  const findings = [...(await checkHosts(hosts, !options.config)), ...diagnostics];
  const errors = findings.filter(({ level }) => level === 'error').length;
  const hostWorkspace = await hosts[0].openWorkspace(false);
  const skillsWithoutRule = await listSkillsWithoutRule(hostWorkspace);
  // `generate` finds only Claude Code's skills, which may differ from those of the checked host.
  const draftableSkills = hostWorkspace === workspace ? skillsWithoutRule : await listSkillsWithoutRule(workspace);
  const canGenerate = draftableSkills.some((name) => skillsWithoutRule.includes(name));
  const report = { errors, warnings: findings.length - errors, findings, skillsWithoutRule };

  const details = findings.flatMap((diagnostic) => [...formatProblem(diagnostic, diagnostic.level, workspace), '']);
  if (options.json) printJson(report);
  else
    printLines(
      [...details, ...formatSummary(report, workspace.ruleSet.rules.length, canGenerate), ...suggestions].join('\n'),
    );
  return findings.some((diagnostic) => isFailure(diagnostic, options.strict ?? false)) ? 1 : 0;
}

async function listSkillsWithoutRule(workspace: Workspace): Promise<string[]> {
  const { targets } = await findTargetSkills(workspace, []);
  return targets.map(({ name }) => name);
}

/** Each diagnostic is reported once. One that applies to only some of `hosts` names them. */
async function checkHosts(hosts: CommandHost[], includeInstallation: boolean): Promise<Diagnostic[]> {
  const entries = new Map<string, { diagnostic: Diagnostic; hostNames: Set<string> }>();
  for (const host of hosts) {
    const diagnostics = await host.checkRules();
    if (includeInstallation) diagnostics.push(...(await host.checkInstallation()));
    const { trustWarning } = (await host.openWorkspace(true)).ruleSet;
    if (trustWarning) diagnostics.push(createDiagnostic('untrusted-project', trustWarning));
    for (const diagnostic of diagnostics) {
      // The suggested fix may differ between hosts.
      const key = JSON.stringify({ ...diagnostic, fix: undefined });
      entries.getOrInsert(key, { diagnostic, hostNames: new Set() }).hostNames.add(host.displayName);
    }
  }
  return Array.from(entries.values(), ({ diagnostic, hostNames }) => {
    const label = [...hostNames].join(', ');
    const needsLabel = hostNames.size < hosts.length && !diagnostic.message.includes(label);
    return needsLabel ? { ...diagnostic, message: `${label}: ${diagnostic.message}` } : diagnostic;
  });
}
