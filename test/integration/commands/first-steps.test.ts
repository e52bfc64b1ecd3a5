import { rmSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { runCommand } from '../../support/cli.ts';
import { createSandbox } from '../../support/index.ts';

const RULE_FILE = '.claude/hooks/context-skills.yml';
const LOADER_FILE = '.claude/dynamic-context-skill-loader/context-skills.yml';
const RULES = '# ours\r\nskills:\r\n  - name: infra\r\n    trigger: { any: terraform }\r\n';

/** Without `claude` on the PATH, as in CI, `init` and `check` do not start it. */
function createCiSandbox() {
  const sandbox = createSandbox();
  rmSync(`${sandbox.bin}/claude`);
  sandbox.env.PATH = sandbox.bin;
  return sandbox;
}

const getLastLine = ({ stdout }) => stdout.trim().split('\n').at(-1).trim();

describe('init', () => {
  test('ends with the generate command', async () => {
    expect(getLastLine(await runCommand(createCiSandbox(), ['init']))).toBe('context-skills generate --write');
  });

  test.each(['skills', 'hooks'])('ends with an import command for .claude/%s, until there are rules', async (name) => {
    const sandbox = createCiSandbox();
    const path = `.claude/${name}/skill-rules.json`;
    sandbox.write(path, { skills: { infra: { promptTriggers: { keywords: ['terraform'] } } } });
    const [program, ...args] = getLastLine(await runCommand(sandbox, ['init'])).split(' ');
    expect([program, ...args]).toEqual(['context-skills', 'import', path, '--write']);
    expect((await runCommand(sandbox, args)).stdout).toContain('Added 1 rule');
    expect(getLastLine(await runCommand(sandbox, ['init']))).toBe('context-skills generate --write');
  });

  test("--user points to the project's skill-rules.json, or else to the personal one", async () => {
    const sandbox = createCiSandbox();
    sandbox.write(`${sandbox.config}/skills/skill-rules.json`, { skills: {} });
    expect(getLastLine(await runCommand(sandbox, ['init', '--user']))).toBe(
      'context-skills import ~/.claude/skills/skill-rules.json --write --config ~/.claude/hooks/context-skills.yml',
    );
    sandbox.write('.claude/skills/skill-rules.json', { skills: {} });
    expect(getLastLine(await runCommand(sandbox, ['init', '--user']))).toBe(
      'context-skills import .claude/skills/skill-rules.json --write',
    );
  });

  test('copies the rule file of dynamic-context-skill-loader', async () => {
    const sandbox = createCiSandbox();
    sandbox.write(LOADER_FILE, RULES);
    expect((await runCommand(sandbox, ['init'])).stdout).toContain(`${LOADER_FILE} were copied`);
    expect([sandbox.read(RULE_FILE), sandbox.read(LOADER_FILE)]).toEqual([RULES, RULES]);
  });

  test('does not replace an existing rule file with that of dynamic-context-skill-loader', async () => {
    const sandbox = createCiSandbox();
    sandbox.write(LOADER_FILE, RULES);
    sandbox.write(RULE_FILE, '# empty\n');
    expect((await runCommand(sandbox, ['init'])).stdout).toContain(`does not read ${LOADER_FILE}`);
    expect(sandbox.read(RULE_FILE)).toBe('# empty\n');
  });
});

describe('check', () => {
  async function runCheck(sandbox, ...flags) {
    const { exitCode, stdout } = await runCommand(sandbox, ['check', '--json', ...flags]);
    return [exitCode, JSON.parse(stdout).findings.map(({ kind }) => kind)];
  }

  test('counts the invocable skills that have no rule, and passes with --strict', async () => {
    const sandbox = createCiSandbox();
    for (const name of ['infra', 'pdf']) sandbox.writeSkill(name);
    sandbox.write('.claude/skills/manual/SKILL.md', '---\ndisable-model-invocation: true\n---\n');
    await runCommand(sandbox, ['init']);
    expect((await runCommand(sandbox, ['check'])).stdout).toMatch(/no rules yet\.\n2 skills have no rule.*generate/);
    sandbox.write(RULE_FILE, RULES);
    const { exitCode, stdout } = await runCommand(sandbox, ['check', '--strict', '--json']);
    expect([exitCode, JSON.parse(stdout).skillsWithoutRule]).toEqual([0, ['pdf']]);
  });

  test.each([
    ['$CLAUDE_PROJECT_DIR/.claude/hooks/skill-activation-prompt.sh', ['old-hook']],
    ['node .claude/hooks/skill-eval.js', ['old-hook']],
    ['node .claude/hooks/skill-evaluation-log.js', []],
  ])('reports %s as %j, which fails only with --strict', async (command, kinds) => {
    const sandbox = createCiSandbox();
    sandbox.write('.claude/settings.json', {
      hooks: { UserPromptSubmit: [{ hooks: [{ type: 'command', command }] }] },
    });
    await runCommand(sandbox, ['init']);
    expect(await runCheck(sandbox)).toEqual([0, kinds]);
    expect(await runCheck(sandbox, '--strict')).toEqual([kinds.length, kinds]);
  });

  test.each([
    ['docs:pdf', { 'docs@market': true }, false, [0, ['plugin-not-installed']]],
    ['docs:pdf', { 'docs@market': true }, true, [1, ['unknown-skill']]],
    ['docs:pdf', { 'docs@market': false }, false, [1, ['unknown-skill']]],
    ['other:pdf', { 'docs@market': true }, false, [1, ['unknown-skill']]],
  ])(
    '--strict on %s, with enabledPlugins %j and installed: %s',
    async (name, enabledPlugins, isInstalled, expected) => {
      const sandbox = createCiSandbox();
      sandbox.write('.claude/settings.json', { enabledPlugins });
      sandbox.write(RULE_FILE, RULES.replace('infra', name));
      if (isInstalled) {
        const plugins = { 'docs@market': [{ scope: 'user', installPath: `${sandbox.config}/plugins/docs` }] };
        sandbox.write(`${sandbox.config}/plugins/installed_plugins.json`, { version: 2, plugins });
      }
      await runCommand(sandbox, ['init']);
      expect(await runCheck(sandbox, '--strict')).toEqual(expected);
    },
  );
});
