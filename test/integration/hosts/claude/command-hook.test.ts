import { spawn } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { createSandbox, createSandboxWithRules, extractSkillNames, runHook } from '../../../support/index.ts';
import { createPayloads } from '../../../support/payloads.ts';
import { CLI, HOOK } from '../../../support/sandbox.ts';

const DEPLOY = { name: 'deploy', enforce: true, trigger: [{ any: 'deploy' }, { files: 'infra/*.tf' }] };

function createProject(rules = [DEPLOY]) {
  const sandbox = createSandboxWithRules(rules);
  return {
    sandbox,
    payloads: createPayloads(sandbox.project),
    stateDirectory: `${sandbox.tmp}/context-skills-${process.getuid()}`,
  };
}

/** Starts the hook, and writes `chunks` to its stdin with a delay before each. */
async function runHookWithStdinChunks(sandbox, ...chunks) {
  const child = spawn(process.execPath, [HOOK], { env: { ...sandbox.env, CLAUDE_PROJECT_DIR: sandbox.project } });
  const result = Promise.all([text(child.stdout), once(child, 'close')]);
  for (const chunk of chunks) await sleep(chunks.length > 1 ? 150 : 0).then(() => child.stdin.write(chunk));
  child.stdin.end();
  const [stdout, [exitCode]] = await result;
  expect(exitCode).toBe(0);
  return JSON.parse(stdout || '{}');
}

describe('input', () => {
  test('prints one JSON object, or nothing at all', () => {
    const { sandbox, payloads } = createProject();
    expect(JSON.parse(runHook(sandbox, payloads.prompt('deploy')).stdout)).toEqual({
      systemMessage: 'context-skills: deploy (keywords: deploy)',
      hookSpecificOutput: {
        hookEventName: 'UserPromptSubmit',
        additionalContext: expect.stringContaining('skill="deploy"'),
      },
    });
    const silent = { exitCode: 0, stdout: '', stderr: '' };
    expect(runHook(sandbox, payloads.prompt('hello'))).toMatchObject(silent);
    expect(runHook(sandbox, payloads.prompt('deploy'), { env: { CONTEXT_SKILLS: 'off' } })).toMatchObject(silent);
    expect(runHook(sandbox, payloads.startup({ source: 'teleport' }))).toMatchObject(silent);
    expect(runHook(createSandbox(), payloads.prompt('deploy'))).toMatchObject(silent);
  });

  test.each([
    ['a BOM', (payload) => `\ufeff${JSON.stringify(payload)}`],
    ['unknown and changed fields', (payload) => ({ ...payload, novelty: [1], effort: 3, permission_mode: null })],
    ['an unknown source', (payload) => ({ ...payload, source: 'telepathy' })],
  ])('%s gives the normal result', (_, transformPayload) => {
    const { sandbox, payloads } = createProject();
    expect(extractSkillNames(runHook(sandbox, transformPayload(payloads.prompt('deploy'))).context)).toEqual([
      'deploy',
    ]);
  });

  test('a rule file, a skill and settings with a BOM and CRLF read as clean ones', () => {
    const { sandbox, payloads } = createProject();
    const addBomAndCrlf = (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`;
    sandbox.writeRules(
      addBomAndCrlf(
        `skills:\n${['deploy', 'manual', 'off'].map((name) => `  - {name: ${name}, trigger: {any: go}}\n`).join('')}`,
      ),
    );
    sandbox.writeSkill('off');
    sandbox.write('.claude/skills/manual/SKILL.md', addBomAndCrlf('---\ndisable-model-invocation: true\n---\n'));
    sandbox.write('.claude/settings.json', addBomAndCrlf('{\n\t"skillOverrides": {"off": "off"}\n}\n'));
    const { context, notice } = runHook(sandbox, payloads.prompt('go'));
    expect([extractSkillNames(context), notice]).toEqual([['deploy'], expect.stringMatching(/manual-only.*disabled/s)]);
  });

  test('a slow pipe gives the normal result, even split inside a character', async () => {
    const { sandbox, payloads } = createProject([{ name: 'a', trigger: { any: '翻訳' } }]);
    const bytes = Buffer.from(JSON.stringify(payloads.prompt('翻訳して')));
    const splitIndex = bytes.indexOf('翻') + 1;
    expect(
      (await runHookWithStdinChunks(sandbox, bytes.subarray(0, splitIndex), bytes.subarray(splitIndex))).systemMessage,
    ).toContain('翻訳');
  });

  test('the hook and match read a slow non-blocking pipe', () => {
    const { sandbox, payloads } = createProject();
    const preloadPath = sandbox.write('unblock.cjs', 'process.stdin');
    const runWithSlowPipe = (input, ...args) =>
      sandbox.run('sh', ['-c', '(sleep 0.4; cat) | node -r "$@"', 'sh', preloadPath, ...args], { input }).stdout;
    expect(runWithSlowPipe(JSON.stringify(payloads.prompt('deploy')), HOOK)).toContain('additionalContext');
    expect(runWithSlowPipe('deploy', CLI, 'match')).toContain('skill="deploy"');
  });

  test.each([
    ['is empty', () => ''],
    ['truncated', (payload) => JSON.stringify(payload).slice(0, -3)],
    ['hook_event_name', () => '[]'],
    ['"prompt"', (payload) => ({ ...payload, prompt: 7 })],
    ['does not handle the event Novel', (payload) => ({ ...payload, hook_event_name: 'Novel' })],
  ])('invalid input is reported in one line (%s), and never blocks', (cause, transformPayload) => {
    const { sandbox, payloads } = createProject();
    const { exitCode, stdout, stderr } = runHook(sandbox, transformPayload(payloads.prompt('SECRET')));
    expect([exitCode, stdout]).toEqual([1, '']);
    expect(stderr).toMatch(/^context-skills: .*\n$/);
    expect([stderr.includes(cause), stderr.includes('SECRET')]).toEqual([true, false]);
  });
});

describe('launch', () => {
  test('runs without HOME, and under a package.json of type module', () => {
    const { sandbox, payloads } = createProject();
    sandbox.write('package.json', { type: 'module' });
    sandbox.runCli(['init']);
    const options = {
      file: '.claude/hooks/context-skills.cjs',
      env: { HOME: undefined, CLAUDE_CONFIG_DIR: undefined },
    };
    expect(extractSkillNames(runHook(sandbox, payloads.prompt('deploy'), options).context)).toEqual(['deploy']);
  });

  test('a formatter does not break the installed hook', () => {
    const { sandbox, payloads } = createProject();
    const file = sandbox.write('hook.cjs', sandbox.read(HOOK).replaceAll('\n//#', '\n\t//#').replaceAll('\n', '\r\n'));
    expect(extractSkillNames(runHook(sandbox, payloads.prompt('deploy'), { file }).context)).toEqual(['deploy']);
  });

  test('a cd into another repository changes nothing', () => {
    const { sandbox, payloads } = createProject();
    const other = createSandboxWithRules([{ name: 'other', trigger: { any: 'deploy' } }]);
    expect(extractSkillNames(runHook(sandbox, payloads.prompt('deploy', { cwd: other.project })).context)).toEqual([
      'deploy',
    ]);
  });
});

describe('size', () => {
  test('a prompt works up to 8 MB, and a larger one is reported', () => {
    const { sandbox, payloads } = createProject();
    const createPromptOfSize = (bytes) => payloads.prompt('deploy. '.padEnd(bytes, 'word '));
    expect(extractSkillNames(runHook(sandbox, createPromptOfSize(8 * 1024 * 1024)).context)).toEqual(['deploy']);
    expect(runHook(sandbox, createPromptOfSize(8 * 1024 * 1024 + 1))).toMatchObject({
      exitCode: 0,
      context: undefined,
      notice: expect.stringContaining('8 MB'),
    });
  });

  test('matches one of 10,000 rules', () => {
    const { sandbox, payloads } = createProject([]);
    sandbox.writeRules(
      `skills:\n${Array.from({ length: 10_000 }, (_, index) => `  - {name: s${index}, external: true, trigger: {any: [w${index}x]}}\n`).join('')}`,
    );
    expect(extractSkillNames(runHook(sandbox, payloads.prompt('w9999x please')).context)).toEqual(['s9999']);
  });
});

describe('cache and conversation state', () => {
  test('an edit of the same size and mtime is detected, in a rule file and in a skill', () => {
    const { sandbox, payloads } = createProject();
    const countSkillsAfterEdit = (keyword, manual) => {
      const files = [
        sandbox.writeRules({ skills: [{ name: 'deploy', trigger: { any: keyword } }] }),
        sandbox.writeSkill('deploy', `disable-model-invocation: ${manual}`),
      ];
      for (const file of files) fs.utimesSync(file, 1000, 1000);
      return extractSkillNames(runHook(sandbox, payloads.prompt('red')).context).length;
    };
    expect([
      countSkillsAfterEdit('red', 'off'),
      countSkillsAfterEdit('tan', 'off'),
      countSkillsAfterEdit('red', 'yes'),
      countSkillsAfterEdit('red', 'off'),
    ]).toEqual([1, 0, 0, 1]);
  });

  test('files are private to the user and contain no prompt text', () => {
    const { sandbox, payloads, stateDirectory } = createProject();
    for (const prompt of ['deploy SECRET infra/SECRET.tf', '/SECRET']) runHook(sandbox, payloads.prompt(prompt));
    const files = fs.readdirSync(stateDirectory).map((name) => `${stateDirectory}/${name}`);
    expect(files.some((file) => file.includes('state-'))).toBe(true);
    expect([stateDirectory, ...files].filter((path) => fs.statSync(path).mode & 0o077)).toEqual([]);
    expect(files.filter((file) => sandbox.read(file).includes('SECRET'))).toEqual([]);
  });

  test.each(['', '{"stamp":', 'null', '[]', '{"state":{"agents":3}}'])(
    'files corrupted to %j are rebuilt',
    (corruptContent) => {
      const { sandbox, payloads, stateDirectory } = createProject();
      runHook(sandbox, payloads.prompt('deploy'));
      for (const name of fs.readdirSync(stateDirectory)) sandbox.write(`${stateDirectory}/${name}`, corruptContent);
      expect(extractSkillNames(runHook(sandbox, payloads.prompt('deploy')).context)).toEqual(['deploy']);
    },
  );

  test('a code cache that is damaged in the middle is not used', () => {
    const { sandbox, payloads, stateDirectory } = createProject();
    runHook(sandbox, payloads.prompt('deploy'));
    const file = `${stateDirectory}/${fs.readdirSync(stateDirectory).find((name) => name.endsWith('-main'))}`;
    sandbox.write(file, fs.readFileSync(file).fill(0, 200_000, 260_000));
    expect(extractSkillNames(runHook(sandbox, payloads.prompt('deploy')).context)).toEqual(['deploy']);
  });

  test('old files expire, and a stale lock is removed', () => {
    const { sandbox, payloads, stateDirectory } = createProject();
    runHook(sandbox, payloads.prompt('deploy'));
    const stateFileName = fs.readdirSync(stateDirectory).find((name) => name.startsWith('state-'));
    for (const name of ['last-cleanup', 'state-old.json', `${stateFileName}.lock`])
      fs.utimesSync(sandbox.write(`${stateDirectory}/${name}`, ''), 1000, 1000);
    expect(extractSkillNames(runHook(sandbox, payloads.prompt('deploy')).context)).toEqual(['deploy']);
    expect(fs.readdirSync(stateDirectory).filter((name) => name.startsWith('state-'))).toEqual([stateFileName]);
  });

  const isRoot = process.getuid() === 0;
  const includeIfRoot = (...cases) => (isRoot ? cases : []);
  test.each([
    ['a regular file', (sandbox, stateDirectory) => sandbox.write(stateDirectory, '')],
    ['a link', (sandbox, stateDirectory) => fs.symlinkSync(sandbox.home, stateDirectory)],
    ['world-writable', (_, stateDirectory) => [fs.mkdirSync(stateDirectory), fs.chmodSync(stateDirectory, 0o777)]],
    ...includeIfRoot([
      "another user's",
      (_, stateDirectory) => [
        fs.mkdirSync(stateDirectory, { mode: 0o700 }),
        fs.chownSync(stateDirectory, 65534, 65534),
      ],
    ]),
  ])('a directory that is %s is not used, the user is notified once, and enforce only hints', (_, arrange) => {
    const { sandbox, payloads, stateDirectory } = createProject();
    arrange(sandbox, stateDirectory);
    const first = runHook(sandbox, payloads.prompt('deploy'));
    expect([extractSkillNames(first.context), first.notice]).toEqual([
      ['deploy'],
      expect.stringContaining('cannot write conversation state'),
    ]);
    const transcript_path = sandbox.write('transcript.jsonl', first.stdout);
    expect(runHook(sandbox, payloads.prompt('deploy', { transcript_path })).notice).not.toContain(
      'cannot write conversation state',
    );
    expect(runHook(sandbox, payloads.edit('infra/a.tf'))).toMatchObject({
      decision: undefined,
      notice: expect.stringContaining('cannot write conversation state'),
      context: expect.stringContaining('skill="deploy"'),
    });
    expect(fs.statSync(stateDirectory).isDirectory() ? fs.readdirSync(stateDirectory) : []).toEqual([]);
  });

  test('a read-only temporary directory loses no prompt', () => {
    const { sandbox, payloads } = createProject();
    const { context, notice } = runHook(sandbox, payloads.prompt('deploy'), { env: { TMPDIR: '/proc' } });
    expect([extractSkillNames(context), notice]).toEqual([
      ['deploy'],
      expect.stringContaining('cannot write conversation state'),
    ]);
  });

  test('a disk that is full loses no prompt', () => {
    const { sandbox, payloads } = createProject();
    const { stdout } = sandbox.run('sh', ['-c', `trap '' XFSZ; ulimit -f 0; node "$0"`, HOOK], {
      input: JSON.stringify(payloads.prompt('deploy')),
    });
    expect(JSON.parse(stdout)).toMatchObject({
      systemMessage: expect.stringContaining('EFBIG'),
      hookSpecificOutput: { additionalContext: expect.any(String) },
    });
  });
});

describe('races', () => {
  test('50 concurrent hooks lose no update', async () => {
    const rules = Array.from({ length: 50 }, (_, index) => ({ name: `s${index}`, trigger: { any: 'go' } }));
    const sandbox = createSandboxWithRules([...rules, { name: 'control', trigger: { any: 'go' } }], { maxSkills: 60 });
    const payloads = createPayloads(sandbox.project);
    await Promise.all(
      rules.map(({ name }) => runHookWithStdinChunks(sandbox, JSON.stringify(payloads.skillLoad(name)))),
    );
    expect(extractSkillNames(runHook(sandbox, payloads.prompt('go')).context)).toEqual(['control']);
  });

  test('of many hooks given one event, only one prints output', async () => {
    const { sandbox, payloads } = createProject();
    const payload = JSON.stringify(payloads.prompt('deploy'));
    const outputs = await Promise.all(Array.from({ length: 10 }, () => runHookWithStdinChunks(sandbox, payload)));
    expect(outputs.filter((output) => output.hookSpecificOutput)).toHaveLength(1);
  });

  test('a rule file read while partially written does not affect later runs', () => {
    const { sandbox } = createProject();
    const ruleText = sandbox.read('.claude/hooks/context-skills.yml');
    const runHookWithRulePrefix = (length) => {
      sandbox.writeRules(ruleText.slice(0, length));
      return runHook(sandbox, createPayloads(sandbox.project).prompt('deploy'));
    };
    expect(runHookWithRulePrefix(ruleText.length / 2)).toMatchObject({
      exitCode: 0,
      notice: expect.stringContaining('broken YAML'),
    });
    expect(extractSkillNames(runHookWithRulePrefix(ruleText.length).context)).toEqual(['deploy']);
  });
});
