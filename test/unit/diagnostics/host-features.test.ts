import { expect, test } from 'vitest';
import { checkRules } from '../../../src/diagnostics/check-rules.ts';
import { openTestWorkspace } from '../../support/engine.ts';
import { createMemoryProject } from '../../support/memory-project.ts';

test.each([
  ['WebFetch', ['matches-no-tool']],
  ['bash', ['matches-no-tool']],
  ['mcp_figma_*', ['matches-no-tool']],
  ['mcp__figma__*', []],
  ['*__create_issue', []],
  ['Notebook*', []],
])('`tools: %s` reports %j', async (tools, expected) => {
  const workspace = await openTestWorkspace(createMemoryProject([{ name: 'design', trigger: { tools } }]));
  expect((await checkRules(workspace)).map(({ kind }) => kind)).toEqual(expected);
});
