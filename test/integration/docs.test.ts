import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { parseRuleFile } from '../../src/rules/parse.ts';
import { runCommand } from '../support/cli.ts';
import { createSandbox, createSandboxWithRules } from '../support/index.ts';

const pages = ['README.md', 'README.ja.md', ...readdirSync('docs').map((name) => `docs/${name}`)];
const extractCodeBlocks = (page, language) =>
  [...readFileSync(page, 'utf8').matchAll(new RegExp(`^ *\`\`\`${language}\n(.*?)^ *\`\`\``, 'gms'))].map(
    (match) => match[1],
  );

test.each(pages.flatMap((page) => extractCodeBlocks(page, 'yaml').map((text, index) => [page, index + 1, text])))(
  '%s: YAML example %i loads',
  (_, __, text) => {
    const { rules, options, problems } = parseRuleFile(text);
    expect(problems).toEqual([]);
    expect(rules.length + Object.keys(options).length).toBeGreaterThan(0);
  },
);

test.each(['README.md', 'README.ja.md'])('%s shows real output for its rules', async (page) => {
  const [rules] = extractCodeBlocks(page, 'yaml');
  const sandbox = createSandboxWithRules(parseRuleFile(rules).rules);
  sandbox.writeRules(rules);
  const runs = extractCodeBlocks(page, 'console').flatMap((block) =>
    block.split(/^\$ context-skills match /m).slice(1),
  );
  expect(runs.length).toBeGreaterThan(1);
  for (const [quoted, ...output] of runs.map((run) => run.split('\n'))) {
    expect((await runCommand(sandbox, ['match', JSON.parse(quoted)])).stdout.trim()).toBe(output.join('\n').trim());
  }
});

test("the README's manual registration equals what init writes", async () => {
  const sandbox = createSandbox();
  await runCommand(sandbox, ['init']);
  const { UserPromptSubmit } = JSON.parse(sandbox.read('.claude/settings.json')).hooks;
  expect(JSON.parse(extractCodeBlocks('README.md', 'json')[0])).toEqual({ hooks: { UserPromptSubmit } });
});

test.each(pages)('%s links to files that exist', (page) => {
  const targets = [...readFileSync(page, 'utf8').matchAll(/\]\((?!https?:)([^)#]+)/g)].map((match) =>
    join(dirname(page), match[1]),
  );
  expect(targets.filter((target) => !existsSync(target))).toEqual([]);
});
