import { realpathSync } from 'node:fs';
import type { HookCallback, Options } from '@anthropic-ai/claude-agent-sdk';
import { openWorkspace } from '../../engine/workspace.ts';
import { formatNotices } from '../../messages/user-text.ts';
import { createMemoryCache } from '../../platform/file-system.ts';
import { enableDebugFile } from '../../platform/node/debug-file.ts';
import { createNodeFileSystem } from '../../platform/node/file-system.ts';
import { compileRules } from '../../rules/compile.ts';
import type { RuleFileInput } from '../../rules/input.ts';
import type { RuleFile } from '../../rules/load.ts';
import type { ValidationIssue } from '../../rules/rule.ts';
import { resolvePath } from '../../util/paths.ts';
import { getErrorMessage } from '../../util/strings.ts';
import { isDisabledByUser, SDK_MODE } from '../../workspace/launch.ts';
import { claudeAdapter } from './adapter.ts';
import { handleInput } from './handle-input.ts';
import { type ClaudeLaunch, createClaudeLaunch } from './launch.ts';
import { type HookInput, type HookOutput, MATCHERS } from './protocol.ts';

export type { RuleFileInput as Rules };

const SOURCE_LAYERS = { user: 'personal', project: 'project', local: 'local' } as const;
/** A callback starts no process, and a query may keep no transcript from which to read the end of a batch. */
const SDK_MATCHERS = { ...MATCHERS, PostToolBatch: undefined };
const cache = createMemoryCache();

/**
 * Returns new options for the Agent SDK's `query`, with hooks that tell Claude which skill to load.
 *
 * @param rules In the shape of a rule file. They form a last layer over the files that `settingSources` allows.
 * @throws When `rules` are invalid, naming each key.
 */
export function withSkillTriggers(options: Options = {}, rules?: RuleFileInput): Options {
  const inlineFiles = rules === undefined ? [] : [compileInlineRules(rules)];
  const env = options.env ?? process.env;
  if (isDisabledByUser(env)) return { ...options };
  enableDebugFile(env.CONTEXT_SKILLS_DEBUG);

  const optionConflict = findOptionConflict(options, inlineFiles.length > 0);
  const shownNoticeKeys = new Set<string>();
  function notifyOnce({ hook_event_name, session_id }: HookInput, notice: string): HookOutput {
    const key = `${session_id} ${notice}`;
    if (hook_event_name !== 'UserPromptSubmit' || shownNoticeKeys.has(key)) return {};
    if (shownNoticeKeys.size > 1000) shownNoticeKeys.clear();
    shownNoticeKeys.add(key);
    return { systemMessage: formatNotices([notice]) };
  }
  const hook: HookCallback = async (input) => {
    if (optionConflict) return notifyOnce(input, optionConflict);
    try {
      const open = () =>
        openWorkspace(claudeAdapter, createNodeFileSystem(cache), createQueryLaunch(options), inlineFiles);
      return (await handleInput(input, open, { receivesBatchEnd: true })) ?? {};
    } catch (error) {
      return notifyOnce(input, `failed: ${getErrorMessage(error)}`);
    }
  };

  const hooks = { ...options.hooks };
  for (const event of Object.keys(SDK_MATCHERS) as (keyof typeof SDK_MATCHERS)[]) {
    hooks[event] = [...(hooks[event] ?? []), { matcher: SDK_MATCHERS[event], hooks: [hook] }];
  }
  // An installed hook knows nothing of these options, so it must leave the query to us.
  return { ...options, hooks, env: { ...env, CONTEXT_SKILLS: SDK_MODE } };
}

function compileInlineRules(value: RuleFileInput): RuleFile {
  const { options, rules, issues } = compileRules(value);
  if (issues.some(({ isWarning }) => !isWarning)) {
    throw new TypeError(`context-skills: invalid rules\n${issues.map(formatIssue).join('\n')}`);
  }
  const problems = issues.map(({ message, fix }) => ({ message, fix }));
  return { layer: 'local', path: 'inline rules', options, rules, problems };
}

function formatIssue({ path, message, fix }: ValidationIssue): string {
  const key = path.map((part) => (typeof part === 'number' ? `[${part}]` : `.${part}`)).join('');
  return `  rules${key}: ${message}${fix ? ` (${fix})` : ''}`;
}

function createQueryLaunch({
  cwd = '.',
  env = process.env,
  settingSources,
  skills,
  ...options
}: Options): ClaudeLaunch {
  const launch = createClaudeLaunch(realpathSync(cwd), env);
  return {
    ...launch,
    // The project's rule files are read only if `settingSources` loads its settings too.
    isProjectTrusted: true,
    layers: settingSources?.map((source) => SOURCE_LAYERS[source]) ?? launch.layers,
    addedDirectories: options.additionalDirectories?.map((directory) => resolvePath(launch.directory, directory)),
    pluginDirectories: options.plugins?.map(({ path }) => resolvePath(launch.directory, path)),
    settings: options.settings,
    denyRules: options.disallowedTools,
    allowedSkills: Array.isArray(skills) ? skills : undefined,
  };
}

/** Why these options allow no skill to be selected, with the option to change. */
function findOptionConflict(
  { tools, disallowedTools, skills, settingSources }: Options,
  hasInline: boolean,
): string | undefined {
  if (Array.isArray(tools) && !tools.includes('Skill')) return 'this query has no Skill tool: add "Skill" to `tools`';
  if (disallowedTools?.includes('Skill')) return 'this query has no Skill tool: remove "Skill" from `disallowedTools`';
  if (Array.isArray(skills) && skills.length === 0)
    return 'this query has no skills: list some in `skills`, or use "all"';
  const hasSkills = !settingSources || settingSources.some((source) => source !== 'local') || hasInline;
  return hasSkills
    ? undefined
    : 'this query loads no skills or rule files: add "project" or "user" to `settingSources`';
}
