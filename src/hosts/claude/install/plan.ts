import { lstatSync, readdirSync } from 'node:fs';
import {
  type Change,
  pathExists,
  planFileWrite,
  planGeneratedFile,
  planGeneratedFileRemoval,
  readFileBytes,
  readFileText,
} from '../../../install/changes.ts';
import { planBlockInsertion, planBlockRemoval } from '../../../install/git-files.ts';
import { findOurHandlers, mentionsHook } from '../../../install/handlers.ts';
import { getNewerBundleVersion, hasGeneratedMarker } from '../../../install/markers.ts';
import { registerHook, unregisterHook } from '../../../install/matcher-groups.ts';
import { readPackageFile, VERSION } from '../../../install/package-files.ts';
import { readSettingsFile } from '../../../install/settings-file.ts';
import { removeDuplicates } from '../../../util/values.ts';
import { RULE_FILE_BASE_NAMES } from '../../../workspace/project.ts';
import { HOOK_FILE } from '../settings.ts';
import { createHandler, mergeUserEdits, parseInvocation } from './handler.ts';
import { HOOK_EVENTS } from './hook-events.ts';
import { appendEmptyPartsComment, type InstallPaths, parseInstalledBundle } from './install-paths.ts';
import { findLoaderRuleFile } from './peer-hooks.ts';
import { getPluginFiles, PLUGIN_MODULE } from './plugin-files.ts';

const SCHEMA_FILE = 'context-skills-schema.json';
const GITIGNORE_BLOCK = `# context-skills: your own rules\n${RULE_FILE_BASE_NAMES.local}.yml\n${RULE_FILE_BASE_NAMES.local}.yaml\n`;
const GITATTRIBUTES_BLOCK = `# context-skills: generated files\n${HOOK_FILE} linguist-generated\n${SCHEMA_FILE} linguist-generated\n`;

/** The files that all hosts share. `emptyParts` is recorded in the hook file, for `uninstall`. */
export function planSharedFiles(paths: InstallPaths, emptyParts: string[]): Change[] {
  const originallyEmptyParts = removeDuplicates([...readOriginallyEmptyParts(paths), ...emptyParts]);
  const bundle = appendEmptyPartsComment(readPackageFile(`dist/${HOOK_FILE}`), originallyEmptyParts);
  return [...planGeneratedFile(paths.hookPath, bundle), ...planRuleFiles(paths), ...planGitFiles(paths)];
}

export function planRegistration(paths: InstallPaths, runtime: string | undefined, promptsOnly: boolean): Change[] {
  const { bom, text, settings } = readSettingsFile(paths.settingsPath, HOOK_EVENTS);
  const { runtime: currentRuntime } = parseInvocation(findOurHandlers(settings, 'UserPromptSubmit')[0] ?? {});
  // biome-ignore lint/suspicious/noTemplateCurlyInString: Claude Code fills this in
  const directory = paths.isPersonal ? paths.hooksDirectory : '${CLAUDE_PROJECT_DIR}/.claude/hooks';
  const handler = createHandler(runtime ?? currentRuntime, directory);
  const updatedText = registerHook(text, HOOK_EVENTS, promptsOnly, (_, current) => mergeUserEdits(current, handler));
  return [...planFileWrite(paths.settingsPath, bom + updatedText), ...planPluginRemoval(paths)];
}

export function planPlugin(paths: InstallPaths): Change[] {
  const { pluginDirectory } = paths;
  if (pathExists(pluginDirectory) && readdirSync(pluginDirectory).length > 0 && !hasPlugin(paths)) {
    throw new Error(`${pluginDirectory} is not ours (it has no context-skills marker); rename it first`);
  }
  const files = getPluginFiles().flatMap(([path, content]) => planGeneratedFile(`${pluginDirectory}/${path}`, content));
  return [...files, ...planRuleFiles(paths), ...planUnregistration(paths, readOriginallyEmptyParts(paths))];
}

export function planSharedFilesRemoval(paths: InstallPaths): Change[] {
  const schema = planGeneratedFileRemoval(`${paths.hooksDirectory}/${SCHEMA_FILE}`);
  return [...planGeneratedFileRemoval(paths.hookPath), ...schema, ...planGitFilesRemoval(paths)];
}

export function hasPlugin({ isPersonal, pluginDirectory }: InstallPaths): boolean {
  return isPersonal && hasGeneratedMarker(readFileText(`${pluginDirectory}/${PLUGIN_MODULE}`) ?? '');
}

export function findRuleFile(
  { hooksDirectory }: InstallPaths,
  stem = RULE_FILE_BASE_NAMES.project,
): string | undefined {
  return [`${hooksDirectory}/${stem}.yml`, `${hooksDirectory}/${stem}.yaml`].find(pathExists);
}

/** Throws if the installed hook or plugin is from a later release than this package. */
export function assertNoDowngrade({ hookPath, pluginDirectory }: InstallPaths): void {
  for (const path of [hookPath, `${pluginDirectory}/${PLUGIN_MODULE}`]) {
    const version = getNewerBundleVersion(readFileText(path) ?? '', VERSION);
    if (version) {
      throw new Error(
        `${path} is version ${version}, but this package is ${VERSION}; upgrade the package, or pass --allow-downgrade`,
      );
    }
  }
}

function planRuleFiles(paths: InstallPaths): Change[] {
  const { hooksDirectory } = paths;
  return [
    ...planGeneratedFile(`${hooksDirectory}/${SCHEMA_FILE}`, readPackageFile(`schema/${SCHEMA_FILE}`)),
    ...(findRuleFile(paths) ? [] : planFileWrite(`${hooksDirectory}/context-skills.yml`, readInitialRules(paths))),
  ];
}

function readInitialRules(paths: InstallPaths): string | Buffer {
  const loaderPath = findLoaderRuleFile(paths);
  return (loaderPath && readFileBytes(loaderPath)) || readPackageFile('config/context-skills.yml');
}

function planGitFiles({ hooksDirectory, isPersonal }: InstallPaths): Change[] {
  if (isPersonal) return [];
  return [
    ...planBlockInsertion(`${hooksDirectory}/.gitignore`, GITIGNORE_BLOCK),
    ...planBlockInsertion(`${hooksDirectory}/.gitattributes`, GITATTRIBUTES_BLOCK),
  ];
}

/** A local rule file stays ignored for as long as it exists. */
function planGitFilesRemoval(paths: InstallPaths): Change[] {
  const hasLocalRuleFile = findRuleFile(paths, RULE_FILE_BASE_NAMES.local) !== undefined;
  return [
    ...(hasLocalRuleFile ? [] : planBlockRemoval(`${paths.hooksDirectory}/.gitignore`, GITIGNORE_BLOCK)),
    ...planBlockRemoval(`${paths.hooksDirectory}/.gitattributes`, GITATTRIBUTES_BLOCK),
  ];
}

export function readOriginallyEmptyParts({ hookPath }: InstallPaths): string[] {
  const installed = readFileText(hookPath) ?? '';
  return hasGeneratedMarker(installed) ? parseInstalledBundle(installed).emptyParts : [];
}

export function planUnregistration(paths: InstallPaths, partsToKeep: string[]): Change[] {
  const { settingsPath: path } = paths;
  const { bom, text } = readSettingsFile(path, HOOK_EVENTS);
  const updatedText = unregisterHook(text, HOOK_EVENTS, partsToKeep);
  // An entry that the user wrote would refer to a missing file.
  const localSettingsPath = `${paths.directory}/settings.local.json`;
  const referencingPath = mentionsHook(JSON.parse(updatedText))
    ? path
    : mentionsHook(readSettingsFile(localSettingsPath, HOOK_EVENTS).settings) && localSettingsPath;
  if (referencingPath && pathExists(paths.hookPath))
    throw new Error(`${referencingPath} runs the hook from a custom entry; remove that entry first`);
  if (updatedText === text) return [];
  const wasCreatedByInit = updatedText.trim() === '{}' && !partsToKeep.includes('file') && lstatSync(path).isFile();
  return wasCreatedByInit ? [{ action: 'remove', path }] : planFileWrite(path, bom + updatedText);
}

export function planPluginRemoval(paths: InstallPaths): Change[] {
  if (!hasPlugin(paths)) return [];
  const files = getPluginFiles()
    .reverse()
    .flatMap(([path]) => planGeneratedFileRemoval(`${paths.pluginDirectory}/${path}`));
  return [
    ...files,
    ...['/hooks', '/.claude-plugin', ''].map(
      (part): Change => ({ action: 'prune', path: paths.pluginDirectory + part }),
    ),
  ];
}
