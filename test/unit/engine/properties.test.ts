import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { simulateInput } from '../../../src/engine/dry-run.ts';
import { mergeLayers } from '../../../src/rules/load.ts';
import { parseRuleFile } from '../../../src/rules/parse.ts';
import { KEYWORDS, prompts, ruleLists } from '../../support/arbitraries.ts';
import { openTestWorkspace } from '../../support/engine.ts';
import { createMemoryProject } from '../../support/memory-project.ts';

const replaceRules = (workspace, file) => ({
  ...workspace,
  ruleSet: mergeLayers([{ ...file, layer: 'project', path: 'rules' }]),
});
const simulatePrompt = async (workspace, file, prompt) =>
  (await simulateInput(replaceRules(workspace, file), { prompt, files: [] }))[0];

test('parsing a rule file never throws', async () => {
  const fragments = [
    'skills:',
    '\n',
    '  ',
    '- ',
    'name: a',
    'trigger:',
    'any: ',
    'files: ',
    '[',
    ']',
    '{',
    '}',
    '&a ',
    '*a',
    '<<: ',
    '!',
    '"',
    '? ',
    'null',
    '1',
  ];
  const texts = fc.oneof(
    fc.array(fc.constantFrom(...fragments), { maxLength: 25, size: 'max' }).map((items) => items.join('')),
    fc.jsonValue().map((skills) => JSON.stringify({ skills })),
  );
  await fc.assert(
    fc.property(texts, (text) => {
      // An exception that was caught has no line.
      expect(parseRuleFile(text).problems.filter(({ line }) => !line)).toEqual([]);
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test('matching never throws, and cached and uncached rules give the same decision', async () => {
  const workspace = await openTestWorkspace(createMemoryProject([]));
  await fc.assert(
    fc.asyncProperty(ruleLists, prompts, async (skills, prompt) => {
      const file = parseRuleFile(stringify({ skills }));
      expect(file.problems).toEqual([]);
      expect(await simulatePrompt(workspace, JSON.parse(JSON.stringify(file)), prompt)).toEqual(
        await simulatePrompt(workspace, file, prompt),
      );
    }),
    { seed: 2, numRuns: 400 },
  );
});

test('adding a code block never makes a keyword fire', async () => {
  const workspace = await openTestWorkspace(createMemoryProject([]));
  const file = parseRuleFile(
    stringify({
      maxSkills: 99,
      skills: KEYWORDS.map((any, index) => ({ name: `s${index}`, external: true, trigger: { any } })),
    }),
  );
  const getSelectedNames = async (prompt) =>
    (await simulatePrompt(workspace, file, prompt)).selected.map(({ name }) => name);
  await fc.assert(
    fc.asyncProperty(prompts, prompts, async (prompt, code) => {
      expect(await getSelectedNames(prompt)).toEqual(
        expect.arrayContaining(await getSelectedNames(`${prompt}\n\`\`\`\n${code}\n\`\`\``)),
      );
    }),
    { seed: 3, numRuns: 400 },
  );
});
