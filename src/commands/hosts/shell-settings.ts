import { lstatSync } from 'node:fs';
import { parse } from 'jsonc-parser';
import { dirname, relative } from 'pathe';
import type { InstallPaths } from '../../hosts/claude/install/install-paths.ts';
import type { HostLaunch } from '../../hosts/host-definition.ts';
import { createShellHandler, type HostRegistration, isGeneratedHandler } from '../../hosts/host-registration.ts';
import { type Change, planFileWrite } from '../../install/changes.ts';
import { mentionsHook } from '../../install/handlers.ts';
import { formatJson } from '../../install/json-edit.ts';
import { listEmptyParts, registerHook, unregisterHook } from '../../install/matcher-groups.ts';
import { readSettingsFile } from '../../install/settings-file.ts';
import type { Project } from '../../workspace/project.ts';
import type { CommandHost } from './command-host.ts';
import { readRegistrationMode } from './registration-mode.ts';

type SettingsEditor = Pick<CommandHost, 'getMode' | 'listEmptyParts' | 'planRegistration' | 'planRemoval'> & {
  getSettingsPath(paths: InstallPaths): string;
};

/** Plans the edits of the file that registers the hook for one host. */
export function createSettingsEditor(host: HostRegistration, launch: HostLaunch, project: Project): SettingsEditor {
  const events = { ...host, isReplaceable: isGeneratedHandler };
  const initialText = `${formatJson(host.initialSettings)}\n`;
  const partPrefix = `${host.name}:`;

  function getSettingsPath({ isPersonal, directory }: InstallPaths): string {
    const { user, project: projectPath } = host.definition.settingsPaths;
    return isPersonal ? `${launch.hostDirectory}/${user}` : `${dirname(directory)}/${projectPath}`;
  }

  return {
    getSettingsPath,
    getMode: (paths) => readRegistrationMode(getSettingsPath(paths), events),
    listEmptyParts(paths) {
      const { exists, settings } = readSettingsFile(getSettingsPath(paths), events);
      return exists ? listEmptyParts(settings, events).map((part) => partPrefix + part) : [];
    },
    planRegistration(paths, { runtime, promptsOnly }) {
      if (paths.isPersonal && !launch.hostDirectory) throw new Error('cannot find the home directory: set HOME');
      const path = getSettingsPath(paths);
      const { exists, bom, text } = readSettingsFile(path, events);
      const projectRoot = dirname(paths.directory);
      const baseDirectory = (host.rootExpression && project.repository?.root) || projectRoot;
      const hookPath = paths.isPersonal ? paths.hookPath : relative(baseDirectory, paths.hookPath);
      const updatedText = registerHook(exists ? text : initialText, events, promptsOnly, (event, current = {}) => {
        const { command, powershell, ...userEdits } = current;
        const handler = createShellHandler(host, event, {
          runtime: runtime ?? /^\S+/.exec(String(command ?? ''))?.[0] ?? 'node',
          hookPath,
          scope: paths.isPersonal ? 'user' : 'project',
        });
        return { ...handler, ...userEdits };
      });
      return planFileWrite(path, bom + updatedText);
    },
    planRemoval(paths, allPartsToKeep): Change[] {
      const path = getSettingsPath(paths);
      const { bom, text } = readSettingsFile(path, events);
      const partsToKeep = allPartsToKeep
        .filter((part) => part.startsWith(partPrefix))
        .map((part) => part.slice(partPrefix.length));
      const updatedText = unregisterHook(text, events, partsToKeep);
      if (mentionsHook(parse(updatedText)))
        throw new Error(`${path} runs the hook from a custom entry; remove that entry first`);
      if (updatedText === text) return [];
      const isInitialText = updatedText.replace(/\s/g, '') === JSON.stringify(host.initialSettings);
      if (!isInitialText || partsToKeep.includes('file') || !lstatSync(path).isFile())
        return planFileWrite(path, bom + updatedText);
      return [
        { action: 'remove', path },
        { action: 'prune', path: dirname(path) },
      ];
    },
  };
}
