import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { runCommand } from '../../support/cli.ts';
import { createSandbox, createSandboxWithRules } from '../../support/index.ts';
import { CLI } from '../../support/sandbox.ts';

const RULES = [
  { name: 'git', trigger: { asks: ['commit', 'プルリク'] } },
  { name: 'specs', enforce: true, trigger: [{ files: '*.spec.ts' }, { commands: 'npx playwright' }] },
  { name: 'off', enabled: false },
];
const runMatchJson = async (sandbox, args, options?) =>
  JSON.parse((await runCommand(sandbox, ['match', '--json', ...args], options)).stdout);
const getSkillNames = (result) => result.skills.map(({ name }) => name);

describe('match', () => {
  test('underlines the matched keyword, also under wide characters, and prints the context', async () => {
    const { exitCode, stdout } = await runCommand(createSandboxWithRules(RULES), ['match', 'Gitでプルリクを作って']);
    expect([exitCode, stdout]).toEqual([
      0,
      expect.stringMatching(
        /^git {2}keywords: プルリク\n {2}Gitでプルリクを作って\n {7}\^{8}\n\nContext for Claude Code:\n.*skill="git"/,
      ),
    ]);
  });

  test.each([
    ['no rule is valid', (sandbox) => sandbox.writeRules({ skills: [{ name: 'git' }] })],
    ['CONTEXT_SKILLS=off', (sandbox) => sandbox.write('.claude/settings.json', { env: { CONTEXT_SKILLS: 'off' } })],
  ])('prints the cause of an empty result: %s', async (cause, arrange) => {
    const sandbox = createSandboxWithRules(RULES);
    arrange(sandbox);
    expect((await runCommand(sandbox, ['match', 'commit this'])).stdout).toContain(`No rules matched: ${cause}`);
  });

  test('a prompt that begins with a dash requires --, and the error explains that', async () => {
    const sandbox = createSandboxWithRules(RULES);
    expect(await runCommand(sandbox, ['match', '- commit this'])).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('Put --'),
    });
    expect(getSkillNames(await runMatchJson(sandbox, ['--', '- commit this']))).toEqual(['git']);
  });

  test('--json has the documented shape', async () => {
    expect(await runMatchJson(createSandboxWithRules(RULES), ['Now commit'])).toEqual({
      skills: [{ name: 'git', via: 'rule', evidence: [{ kind: 'keyword', text: 'commit', start: 4, end: 10 }] }],
      skipped: [],
      context: expect.stringContaining('skill="git"'),
    });
  });

  test.each([
    ["don't commit", /declined/],
    ['see\n```\ncommit\n```', /code block/],
    ['open src/commit/a.ts', /path/],
    ['what was in the last commit?', /only mentioned.*`any` it would have fired/],
  ])('reports why a keyword in %j was ignored', async (prompt, reason) => {
    expect(await runMatchJson(createSandboxWithRules(RULES), [prompt])).toEqual({
      skills: [],
      skipped: [{ name: 'git', reason: expect.stringMatching(reason) }],
      context: null,
    });
  });

  test('--explain covers every rule', async () => {
    expect((await runCommand(createSandboxWithRules(RULES), ['match', '--explain', 'hello'])).stdout).toMatch(
      /git +none of these.*specs +no context file.*off +its rule has `enabled: false`/s,
    );
  });

  test('accepts --file, --command and stdin', async () => {
    const sandbox = createSandboxWithRules(RULES);
    const { stdout } = sandbox.runCli(['match', '--json', '--file', 'e2e/a.spec.ts', '-'], { input: 'commit this\n' });
    expect(getSkillNames(JSON.parse(stdout))).toEqual(['git', 'specs']);
    expect((await runCommand(sandbox, ['match', '--command', 'cd a && npx playwright test'])).stdout).toContain(
      'The tool call is denied once',
    );
    expect(getSkillNames(await runMatchJson(sandbox, ['--file', 'a.spec.ts']))).toEqual(['specs']);
    expect(getSkillNames(await runMatchJson(sandbox, ['--file', 'a.ts', '--command', 'ls']))).toEqual([]);
  });

  test('--jsonl reads lines that are longer than the pipe buffer', () => {
    const createLine = (request) => `${JSON.stringify({ prompt: `${'あいう。'.repeat(30_000)}\n${request}` })}\n`;
    const { stdout } = createSandboxWithRules(RULES).runCli(['match', '--jsonl'], {
      input: createLine('commit') + createLine('hello'),
    });
    const outputLines = stdout.trim().split('\n');
    expect(outputLines.map((line) => getSkillNames(JSON.parse(line)))).toEqual([['git'], []]);
  });

  test('--jsonl prints one result for each line, and keeps no state between lines', () => {
    const sandbox = createSandboxWithRules(RULES);
    const input = `\ufeff${'{"prompt":"commit"}\r\n'.repeat(4)}\nnonsense\n{"prompt":"hi\u2028","files":["a.spec.ts"]}`;
    const { exitCode, stdout, stderr } = sandbox.runCli(['match', '--jsonl'], { input });
    expect(
      stdout
        .trim()
        .split('\n')
        .map((line) => getSkillNames(JSON.parse(line)).join()),
    ).toEqual(['git', 'git', 'git', 'git', '', 'specs']);
    expect([exitCode, stderr]).toEqual([1, expect.stringContaining('line 6')]);
    expect(readdirSync(sandbox.tmp, { recursive: true }).filter((name) => name.includes('state-'))).toEqual([]);
  });

  test('control characters never reach the preloadPath', async () => {
    const sandbox = createSandboxWithRules([
      { name: 'a', trigger: { any: ['go', 'x\x1b[2J\x9b'] } },
      { name: 'b', '\x1b[2J': 1 },
    ]);
    const commands = [
      ['match', '\x1b]0;t\x07 go \x9b2J'],
      ['match', '--explain', 'no'],
      ['match', '--explain', '--json', 'no'],
      ['check'],
      ['\x1b[2J'],
    ];
    const outputs = [];
    for (const args of commands) outputs.push(await runCommand(sandbox, args));
    const text = outputs.map(({ stdout, stderr }) => stdout + stderr).join('');
    expect(['\x1b', '\x07', '\x9b'].filter((control) => text.includes(control))).toEqual([]);
  });
});

describe('common to all commands', () => {
  test('accepts -C and --config', async () => {
    const sandbox = createSandboxWithRules(RULES);
    sandbox.write('other.yml', { skills: [{ name: 'specs', trigger: { any: 'commit' } }] });
    expect(
      getSkillNames(await runMatchJson(sandbox, ['-C', sandbox.project, 'commit'], { cwd: sandbox.home })),
    ).toEqual(['git']);
    expect(
      getSkillNames(
        JSON.parse(
          (
            await runCommand(sandbox, ['-C', sandbox.project, '--config', 'other.yml', '--json', 'match', 'commit'], {
              cwd: sandbox.home,
            })
          ).stdout,
        ),
      ),
    ).toEqual(['specs']);
  });

  test.each([
    [0, ['match', 'nothing']],
    [0, ['--help']],
    [2, []],
    [2, ['nonsense']],
    [2, ['match', '--nonsense']],
    [2, ['-C', 'nowhere', 'list']],
    [2, ['--config', 'nowhere', 'test']],
    [2, ['init', '--runtime', 'deno']],
  ])('exits with %i on %j', async (exitCode, args) => {
    expect((await runCommand(createSandbox(), args)).exitCode).toBe(exitCode);
  });

  test('exits 0 for a missing skill, and exits 1 with the source line for an invalid rule', async () => {
    const sandbox = createSandbox();
    sandbox.writeRules({ skills: RULES });
    expect(await runCommand(sandbox, ['match', 'commit'])).toMatchObject({
      exitCode: 0,
      stdout: expect.stringContaining('is not installed'),
    });
    sandbox.writeRules('skills:\n  - name: a\n    trigger:\n      requierd: git\n');
    expect(await runCommand(sandbox, ['match', 'git'])).toMatchObject({
      exitCode: 1,
      stderr:
        '.claude/hooks/context-skills.yml:4:7: error: unknown key `requierd`\n  |       requierd: git\n  |       ^\n  fix: did you mean `required`?\n',
    });
  });

  test('uses color only on a terminal without NO_COLOR', () => {
    const sandbox = createSandboxWithRules(RULES);
    const preloadPath = sandbox.write(
      `${sandbox.root}/terminal.cjs`,
      "Object.assign(process.stdout, { isTTY: true, getColorDepth: require('node:tty').WriteStream.prototype.getColorDepth })",
    );
    const hasColor = (args, env = {}) =>
      sandbox.run(process.execPath, [...args, CLI, 'match', 'commit'], { env }).stdout.includes('\x1b[');
    expect([
      hasColor(['-r', preloadPath], { TERM: 'xterm-256color' }),
      hasColor(['-r', preloadPath], { TERM: 'xterm-256color', NO_COLOR: '1' }),
      hasColor([], { CI: 'true' }),
    ]).toEqual([true, false, false]);
  });
});
