import { checkRules } from '../../diagnostics/check-rules.ts';
import { createDiagnostic, type Diagnostic } from '../../diagnostics/diagnostic.ts';
import { openWorkspace, type Workspace } from '../../engine/workspace.ts';
import { checkBundle } from '../../hosts/claude/check/hook.ts';
import { probeHook } from '../../hosts/claude/check/probe.ts';
import type { InstallPaths } from '../../hosts/claude/install/install-paths.ts';
import type { ClaudeWorkspace } from '../../hosts/claude/launch.ts';
import { createHostLaunch } from '../../hosts/host-definition.ts';
import type { HostRegistration } from '../../hosts/host-registration.ts';
import { readFileText } from '../../install/changes.ts';
import { HOOK_FILE } from '../../install/handlers.ts';
import { getPackageFilePath } from '../../install/package-files.ts';
import type { FileProblem } from '../../rules/load.ts';
import { getErrorMessage } from '../../util/strings.ts';
import { toList } from '../../util/values.ts';
import { isDisabledByUser } from '../../workspace/launch.ts';
import { listInstallScopes } from '../common.ts';
import type { CommandHost } from './command-host.ts';
import { createSettingsEditor } from './shell-settings.ts';

/** A host that runs the hook from a shell command. `base` locates the hook file and the rules, which all hosts share. */
export function createShellHost(registration: HostRegistration, base: ClaudeWorkspace): CommandHost {
  const { name, definition } = registration;
  const { displayName } = definition.adapter;
  const { fileSystem, project } = base;
  const launch = {
    ...createHostLaunch(definition, base.launch.directory, process.env),
    ruleFile: base.launch.ruleFile,
  };
  const editor = createSettingsEditor(registration, launch, project);
  const listRegisteredScopes = (): InstallPaths[] =>
    listInstallScopes(base).filter((paths) => editor.getMode(paths) !== 'none');

  function openHostWorkspace(applyTrust: boolean): Promise<Workspace> {
    const scopes = applyTrust && !launch.ruleFile ? listRegisteredScopes() : [];
    const isProjectTrusted = scopes.length === 0 || scopes.some(({ isPersonal }) => !isPersonal);
    return openWorkspace(definition.adapter, fileSystem, { ...launch, isProjectTrusted });
  }

  async function checkLaunchDirectory(): Promise<FileProblem[]> {
    if (registration.supportsSubdirectory || launch.directory === project.root) return [];
    if (listRegisteredScopes().some(({ isPersonal }) => isPersonal)) return [];
    const message = `the project's hook does not run when ${displayName} is started in this subdirectory`;
    return [{ file: launch.directory, message, fix: `start it in ${project.root}` }];
  }

  function checkScope(paths: InstallPaths): Diagnostic[] {
    const file = editor.getSettingsPath(paths);
    const fix = `run \`context-skills init --host ${name}${paths.isPersonal ? ' --user' : ''}\``;
    const diagnostics = checkBundle(paths.hookPath, HOOK_FILE, fix);
    const promptsOnly = editor.getMode(paths) === 'prompts-only';
    try {
      if (editor.planRegistration(paths, { runtime: undefined, promptsOnly }).length > 0) {
        const message = `the hook's entries for ${displayName} are incomplete or outdated`;
        diagnostics.push(createDiagnostic('outdated', { file, message, fix }));
      }
    } catch (error) {
      diagnostics.push(createDiagnostic('invalid-settings', { file, message: getErrorMessage(error) }));
    }
    // Settings come with a cloned repository, so only the package's own bundle runs, and only with a known runtime.
    const runtime = /"command":\s*"bun .*context-skills\.cjs/.test(readFileText(file) ?? '') ? 'bun' : 'node';
    const failure = probeHook(runtime, getPackageFilePath(`dist/${HOOK_FILE}`));
    if (!failure) return diagnostics;
    return [
      ...diagnostics,
      createDiagnostic('no-answer', { file, message: `the hook failed a test prompt: ${failure}` }),
    ];
  }

  /** Suggests a link if the host would not find a skill that Claude Code finds. */
  async function suggestSkillLink({ isPersonal }: InstallPaths): Promise<string[]> {
    const catalog = (await openHostWorkspace(false)).getCatalog();
    for (const skill of (await base.getCatalog().scanInstalled()).skills) {
      if (skill.origin !== (isPersonal ? 'personal' : 'project') || !skill.path?.endsWith('/SKILL.md')) continue;
      if (await catalog.findSkill(skill.name)) continue;
      const prefix = isPersonal ? '~/' : '';
      return [
        `${displayName} does not find all skills in ${prefix}.claude/skills. Move them to ${prefix}.agents/skills, or link it:`,
        `  mkdir -p ${prefix}.agents && ln -s ../.claude/skills ${prefix}.agents/skills`,
      ];
    }
    return [];
  }

  return {
    ...editor,
    name,
    displayName,
    openWorkspace: openHostWorkspace,
    listNextSteps: async (paths) => [
      ...toList(registration.approvalSteps[paths.isPersonal ? 'user' : 'project']),
      ...(await suggestSkillLink(paths)),
    ],
    checkLaunchDirectory,
    isInstalled: async () => listRegisteredScopes().length > 0,
    isDisabled: async () => isDisabledByUser(process.env),
    checkRules: async () => checkRules(await openHostWorkspace(false)),
    async checkInstallation() {
      const scopes = listRegisteredScopes();
      const missingHook = {
        file: `${project.root}/${definition.settingsPaths.project}`,
        message: `the hook is not registered for ${displayName}`,
        fix: `run \`context-skills init --host ${name}\``,
      };
      const problems = scopes.length > 0 ? await checkLaunchDirectory() : [missingHook];
      return [...problems.map((problem) => createDiagnostic('unregistered', problem)), ...scopes.flatMap(checkScope)];
    },
  };
}
