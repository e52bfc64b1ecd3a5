import { readFileBytes } from '../../../install/changes.ts';
import { toRecord } from '../../../util/values.ts';
import { getCommandLine, listHandlers, type Settings } from '../settings.ts';
import type { InstallPaths } from './install-paths.ts';

// The files of other hooks that suggest skills.

/** The script names of dynamic-context-skill-loader, and of the hooks that read a `skill-rules.json`. */
const PEER_HOOK_NAME = /dynamic-context-skill-loader|\bskill-(?:activation-prompt|activator|eval|suggest)\b/;

export function listPeerHookNames(settings: Settings): string[] {
  return listHandlers(toRecord(settings.hooks).UserPromptSubmit).flatMap(
    (handler) => PEER_HOOK_NAME.exec(getCommandLine(handler).join(' '))?.[0] ?? [],
  );
}

/** The rule file of dynamic-context-skill-loader, whose format is a subset of ours. */
export function findLoaderRuleFile({ directory }: InstallPaths): string | undefined {
  return ['yml', 'yaml']
    .map((extension) => `${directory}/dynamic-context-skill-loader/context-skills.${extension}`)
    .find(readFileBytes);
}

export function findSkillRulesJson({ directory }: InstallPaths): string | undefined {
  return ['skills/', 'hooks/', ''].map((prefix) => `${directory}/${prefix}skill-rules.json`).find(readFileBytes);
}
