import { preparePreload } from '../engine/prepare-preload.ts';
import type { Workspace } from '../engine/workspace.ts';
import { createSearcher } from '../regex/searcher.ts';
import type { Glob } from '../regex/types.ts';
import type { Rule } from '../rules/rule.ts';
import { findAsync } from '../util/async.ts';
import { createDiagnostic, type Diagnostic } from './diagnostic.ts';

/** Reports the `tools` globs and the `preload` key of `rule` that have no effect on the workspace's host. */
export async function checkHostFeatures(workspace: Workspace, rule: Rule, file: string): Promise<Diagnostic[]> {
  const { host } = workspace;
  const diagnostics: Diagnostic[] = [];
  for (const { tools = [], line } of rule.triggers) {
    for (const glob of tools) {
      if (glob.isNegated || (await canMatchTool(workspace, glob))) continue;
      const toolNames = [...Object.keys(host.tools), ...(host.mcpToolPrefix ? [`${host.mcpToolPrefix}*`] : [])];
      const message = `${glob.text} matches no tool that the hook is registered for in ${host.displayName}`;
      diagnostics.push(
        createDiagnostic('matches-no-tool', { file, line, message, fix: `the tools are ${toolNames.join(', ')}` }),
      );
    }
  }
  const skill = rule.preload ? await workspace.getCatalog().findSkill(rule.name, rule.external) : undefined;
  const preload = skill && !skill.blockReason ? await preparePreload(workspace, skill) : undefined;
  if (preload?.type === 'unsupported') {
    const message = `the skill "${rule.name}" is not preloaded, because ${preload.reason}`;
    diagnostics.push(
      createDiagnostic('not-preloaded', {
        file,
        line: rule.line,
        message,
        fix: 'remove `preload`, or change the skill',
      }),
    );
  }
  return diagnostics;
}

/** An MCP server may have any tool, so only the start of such a name is compared. */
async function canMatchTool({ host }: Workspace, glob: Glob): Promise<boolean> {
  const { mcpToolPrefix } = host;
  const [literalPrefix = '', ...wildcardParts] = glob.text.split(/[*?[{(@+]/);
  if (mcpToolPrefix !== undefined && !/[\s/]/.test(glob.text)) {
    if (literalPrefix.startsWith(mcpToolPrefix)) return true;
    if (wildcardParts.length > 0 && mcpToolPrefix.startsWith(literalPrefix)) return true;
  }
  const { search } = createSearcher();
  return (await findAsync(Object.keys(host.tools), (name) => search(glob, name))) !== undefined;
}
