import { appendFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import legacyContext from '../fixtures/release-0.1.0/context.json' with { type: 'json' };
import { spawnClaude } from '../support/claude.ts';
import { runCommand } from '../support/cli.ts';
import { createSandbox, startClaude } from '../support/index.ts';
import { createBashStep, createSkillStep, createWriteStep } from '../support/steps.ts';

const GIT_RULE = { name: 'git-workflow', trigger: { any: 'commit' } };
const E2E_RULE = { name: 'e2e', enforce: true, trigger: { files: '*.spec.ts' } };

function createProject(rules = [GIT_RULE], name = undefined) {
  const sandbox = createSandbox(name);
  sandbox.writeSkill('git-workflow', 'name: gw\ndescription: Commits and pull requests.');
  sandbox.writeSkill('e2e');
  sandbox.writeRules({ skills: rules });
  return sandbox;
}

/** Runs the real Claude Code, which writes a transcript. Returns the session ID. */
async function runConversation(sandbox, prompts, setup = {}) {
  const conversation = await spawnClaude(sandbox, setup);
  try {
    for (const prompt of prompts) await conversation.sendPrompt(prompt);
  } finally {
    await conversation.end();
  }
  return conversation.events.find((event) => event.session_id).session_id;
}

async function runReplay(sandbox, ...args) {
  const { exitCode, stdout, stderr } = await runCommand(sandbox, ['replay', '--json', ...args]);
  expect(stderr).toBe('');
  expect(exitCode).toBe(0);
  const report = JSON.parse(stdout);
  return { ...report, getSkill: (name) => report.skills.find((skill) => skill.name === name) };
}

function findTranscriptPath(sandbox, id) {
  const paths = readdirSync(`${sandbox.config}/projects`, { recursive: true });
  return `${sandbox.config}/projects/${paths.find((path) => path.endsWith(`${id}.jsonl`))}`;
}

describe('prompt counting', () => {
  test('counts typed skills and content blocks, but not commands, summaries, subagents or notifications', async () => {
    const sandbox = createProject();
    const agent = { tool: 'Agent', input: { description: 'commit', prompt: 'commit it' } };
    const blocks = ['now', 'commit that'].map((text) => ({ type: 'text', text }));
    const paste = 'why?\n<pasted_content id="1">\ncommit failed\n</pasted_content id="1">';
    await runConversation(sandbox, ['/e2e then commit', '/compact', blocks, paste, '/clear', '/gw commit']);
    await runConversation(sandbox, ['delegate'], { script: [agent] });
    const report = await runReplay(sandbox);
    expect(report).toMatchObject({ prompts: 5, conversations: 3, skipped: { truncated: 0, unknown: 0, huge: 0 } });
    expect(report.getSkill('git-workflow').fires.samples).toEqual(['/e2e then commit', 'now commit that']);
    expect(report.getSkill('e2e').typed).toBe(1);
    expect(report.getSkill('git-workflow').typed).toBe(1);
    expect(report.getSkill('e2e').misses.count).toBe(0);
  });

  test("ignores bridge-session records and the host's notices, but not a typed prompt that quotes one", async () => {
    const sandbox = createProject();
    const path = findTranscriptPath(sandbox, await runConversation(sandbox, ['Unknown skill: commit, why?']));
    const notices = ['Unknown skill: commit', 'Operation stopped by hook: commit'].map((content) => ({
      type: 'user',
      cwd: sandbox.project,
      message: { role: 'user', content },
    }));
    for (const record of [{ type: 'bridge-session' }, ...notices]) appendFileSync(path, `${JSON.stringify(record)}\n`);
    expect(await runReplay(sandbox)).toMatchObject({ prompts: 1, skipped: { unknown: 0 } });
  });

  test('counts a prompt that was queued mid-turn', async () => {
    const sandbox = createProject();
    const blockingToolCall = {
      tool: 'Bash',
      input: { command: 'touch started; until [ -e go ]; do sleep 0.05; done; sleep 0.5' },
    };
    const conversation = await startClaude(sandbox, { script: [blockingToolCall] });
    const first = conversation.sendPrompt('wait');
    await vi.waitFor(() => sandbox.read('started'), 60_000);
    const second = conversation.sendPrompt('then commit');
    sandbox.write('go', '');
    await Promise.race([first, second]);
    await Promise.allSettled([first, second, conversation.end()]);
    const report = await runReplay(sandbox);
    expect(report.prompts).toBe(2);
    expect(report.getSkill('git-workflow').fires.samples).toEqual(['then commit']);
  });

  test('counts each prompt of a resumed or forked conversation once', async () => {
    const sandbox = createProject();
    const id = await runConversation(sandbox, ['commit this', 'open a pull request'], {
      script: ['ok', createSkillStep('e2e')],
    });
    await runConversation(sandbox, ['resumed'], { args: ['--resume', id] });
    await runConversation(sandbox, ['forked'], { args: ['--resume', id, '--fork-session'] });
    const report = await runReplay(sandbox);
    expect(report.prompts).toBe(4);
    expect(report.getSkill('git-workflow').fires.count).toBe(1);
    expect(report.getSkill('e2e').misses.count).toBe(1);
  });

  test('includes subdirectories and worktrees, but not a similarly named directory or a nested repository', async () => {
    const sandbox = createProject([GIT_RULE], 'my-app');
    sandbox.run('git', ['-c', 'user.name=a', '-c', 'user.email=a@b', 'commit', '--allow-empty', '-m', 'first']);
    sandbox.run('git', ['worktree', 'add', '../tree']);
    sandbox.run('git', ['init', 'vendor']);
    for (const directory of ['my-app/web', 'tree', 'my.app', 'my-app-two', 'my-app/vendor']) {
      mkdirSync(`${sandbox.root}/${directory}`, { recursive: true });
      await runConversation(sandbox, [`commit in ${directory}`], { cwd: `${sandbox.root}/${directory}` });
    }
    const { count, samples } = (await runReplay(sandbox)).getSkill('git-workflow').fires;
    expect(count).toBe(2);
    expect(samples).toEqual(['commit in tree', 'commit in my-app/web']);
  });
});

test.each([[[]], [['--in-process']]])('counts loads after the hook suggested a skill, with init %j', async (args) => {
  const sandbox = createProject([
    GIT_RULE,
    E2E_RULE,
    { name: 'notes', message: 'Use {name}', trigger: { any: 'changelog' } },
  ]);
  sandbox.writeSkill('notes');
  await runCommand(sandbox, ['init', ...args]);
  const edit = { tool: 'Write', input: { file_path: `${sandbox.project}/a.spec.ts`, content: '' } };
  const script = [
    'ignored',
    createSkillStep('gw'),
    'ok',
    'ok',
    edit,
    createSkillStep('e2e'),
    'ok',
    createSkillStep('notes'),
  ];
  await runConversation(sandbox, ['commit this', 'commit it now', 'commit again', 'cover it', 'changelog'], { script });
  const report = await runReplay(sandbox);
  expect(report.getSkill('git-workflow')).toMatchObject({
    fires: { count: 3, repeats: 1 },
    named: { count: 2, loaded: 1 },
  });
  expect(report.getSkill('e2e')).toMatchObject({ toolCalls: 1, named: { count: 1, loaded: 1 }, misses: { count: 0 } });
  expect(report.getSkill('notes').named).toEqual({ count: 1, loaded: 1 });
});

test("recognizes 0.1.0's denial in a transcript", async () => {
  const sandbox = createProject();
  sandbox.writeSkill('db');
  const hookSpecificOutput = {
    hookEventName: 'PreToolUse',
    permissionDecision: 'deny',
    permissionDecisionReason: legacyContext.denial,
  };
  const handler = { type: 'command', command: 'cat', args: [sandbox.write('output.json', { hookSpecificOutput })] };
  sandbox.write('.claude/settings.json', { hooks: { PreToolUse: [{ matcher: 'Bash', hooks: [handler] }] } });
  await runConversation(sandbox, ['go'], { script: [createBashStep('true'), createSkillStep('db')] });
  expect((await runReplay(sandbox)).getSkill('db').named).toEqual({ count: 1, loaded: 1 });
});

test('counts a miss only for a successful load of an unloaded skill that no rule matches', async () => {
  const sandbox = createProject();
  const script = [[createSkillStep('absent'), createSkillStep('gw')], 'ok', createSkillStep('gw')];
  const id = await runConversation(sandbox, ['ship it', 'once more', '/compact'], { script });
  await runConversation(sandbox, ['land it'], { script: [createSkillStep('gw')], args: ['--resume', id] });
  const report = await runReplay(sandbox);
  expect(report.skills.map(({ name }) => name)).toEqual(['git-workflow']);
  expect(report.getSkill('git-workflow').misses).toEqual({ count: 2, samples: ['ship it', 'land it'] });
});

test('does not count a skill that another skill loaded as a miss', async () => {
  const sandbox = createProject();
  for (const name of ['first', 'second', 'nested', 'typed']) sandbox.writeSkill(name);
  const [first, second, nested, e2e] = ['first', 'second', 'nested', 'e2e'].map(createSkillStep);
  const script = [[first, second], nested, 'ok', e2e, 'ok', createSkillStep('gw')];
  await runConversation(sandbox, ['release it', '/typed now', 'ship it'], { script });
  const missedSkills = (await runReplay(sandbox)).skills.filter(({ misses }) => misses.count > 0);
  expect(missedSkills.map(({ name }) => name)).toEqual(['first', 'git-workflow', 'second']);
});

test('matches "yes" after an offer and a request by name, but not a declined skill', async () => {
  const sandbox = createProject();
  const prompts = ['fix it', 'yes', 'yes', 'then /git-workflow', "commit, but don't use the git-workflow skill"];
  await runConversation(sandbox, prompts, { script: ['Fixed. Shall I commit this?', 'Anything else?'] });
  expect((await runReplay(sandbox)).getSkill('git-workflow').fires).toMatchObject({
    count: 2,
    samples: ['yes', 'then /git-workflow'],
  });
});

test('treats a rewound skill as not loaded', async () => {
  const sandbox = createProject();
  const conversation = await startClaude(sandbox, { script: ['ok', createSkillStep('gw')] });
  await conversation.sendPrompt('hello');
  const { promptId } = await conversation.sendPrompt('commit this');
  await conversation.rewind(promptId);
  await conversation.sendPrompt('commit that');
  await conversation.end();
  expect((await runReplay(sandbox)).getSkill('git-workflow').fires).toMatchObject({ count: 2, repeats: 0 });
});

test('counts a shell read of SKILL.md as a load, and as a miss unless the prompt is about the skill', async () => {
  const sandbox = createProject();
  const script = ['git-workflow', 'e2e'].flatMap((name) => [
    createBashStep(`cat .claude/skills/${name}/SKILL.md`),
    'ok',
  ]);
  await runConversation(sandbox, ['ship it', 'what does the e2e skill do?', 'commit this'], { script });
  const report = await runReplay(sandbox);
  expect(report.getSkill('git-workflow')).toMatchObject({ misses: { samples: ['ship it'] }, fires: { repeats: 1 } });
  expect(report.getSkill('e2e').misses.count).toBe(0);
});

test('counts a recorded preload as a hint and a load, and never as a miss', async () => {
  const sandbox = createProject([{ ...GIT_RULE, preload: true }]);
  await runCommand(sandbox, ['init']);
  await runConversation(sandbox, ['commit this', 'push it']);
  sandbox.writeRules({ skills: [{ ...GIT_RULE, trigger: { any: 'push' } }] });
  expect((await runReplay(sandbox)).getSkill('git-workflow')).toMatchObject({
    named: { count: 1, loaded: 1 },
    fires: { count: 1, repeats: 1 },
    misses: { count: 0 },
  });
});

test('evaluates `content` and `tools` on the recorded tool calls', async () => {
  const sandbox = createProject([
    { name: 'git-workflow', trigger: { tools: 'mcp__github__*' } },
    { name: 'e2e', trigger: { files: '*.ts', content: 'playwright' } },
    { name: 'orm', trigger: { files: '*.ts', content: 'prisma' } },
  ]);
  sandbox.writeSkill('orm');
  const script = [createWriteStep(`${sandbox.project}/a.ts`, 'playwright'), { tool: 'mcp__github__merge', input: {} }];
  await runConversation(sandbox, ['go'], { script });
  const { getSkill } = await runReplay(sandbox);
  expect(['git-workflow', 'e2e', 'orm'].map((name) => getSkill(name).toolCalls)).toEqual([1, 1, 0]);
});

test('counts a rule excluded by its group as neither a match nor a miss', async () => {
  const sandbox = createProject([
    { ...GIT_RULE, group: 'a' },
    { ...GIT_RULE, name: 'e2e', group: 'a' },
  ]);
  await runConversation(sandbox, ['commit this'], { script: [createSkillStep('e2e')] });
  expect((await runReplay(sandbox)).getSkill('e2e')).toMatchObject({
    crowdedOut: 1,
    fires: { count: 0 },
    misses: { count: 0 },
  });
});

test('proposes keywords whose counts are confirmed after they are added to the rule', async () => {
  const sandbox = createProject();
  const missedPrompts = [
    'please rebase this',
    'Can you rebase it?',
    'プルリクを作成して',
    'プルリクを更新して',
    'squash it',
  ];
  await runConversation(
    sandbox,
    missedPrompts.flatMap((prompt) => [prompt, '/clear']),
    { script: missedPrompts.flatMap(() => [createSkillStep('gw'), 'ok']) },
  );
  await runConversation(sandbox, [
    'what did the rebase change?',
    'プルリクをマージして',
    'commit and rebase',
    '```\nrebase\n```',
  ]);
  expect((await runReplay(sandbox)).getSkill('git-workflow').keywords).toEqual([
    { keyword: 'rebase', under: 'asks', catches: 2, extra: 0 },
    { keyword: 'プルリク', under: 'any', catches: 2, extra: 1 },
  ]);
  sandbox.writeRules({ skills: [{ ...GIT_RULE, trigger: [{ any: ['commit', 'プルリク'] }, { asks: 'rebase' }] }] });
  expect((await runReplay(sandbox)).getSkill('git-workflow')).toMatchObject({
    fires: { count: 6 },
    misses: { samples: ['squash it'] },
  });
});

test('--auto reports suggestions without a rule file, and writes no files', async () => {
  const sandbox = createSandbox();
  sandbox.writeSkill('terraform-plan', 'description: Review a Terraform plan for drift in infrastructure modules.');
  sandbox.writeSkill('slides', 'description: Build presentation slides.');
  const prompt = 'review the terraform plan for infrastructure drift';
  await runConversation(sandbox, [prompt, 'thanks'], { script: [createSkillStep('terraform-plan')] });
  const filesBefore = readdirSync(sandbox.root, { recursive: true });
  expect((await runReplay(sandbox)).getSkill('terraform-plan').auto.count).toBe(0);
  expect((await runReplay(sandbox, '--auto')).getSkill('terraform-plan').auto).toEqual({
    count: 1,
    loaded: 1,
    samples: [prompt],
  });
  expect(readdirSync(sandbox.root, { recursive: true })).toEqual(filesBefore);
});

describe('invalid input', () => {
  test('skips and counts truncated, unknown and oversized lines', async () => {
    const sandbox = createProject();
    const path = findTranscriptPath(sandbox, await runConversation(sandbox, ['commit this']));
    const oversizedLine = JSON.stringify({ type: 'user', text: 'x'.repeat(9 << 20) });
    const invalidLines = ['{"type":"user","mess', '{"type":"novel"}', 'null', '{"type":"user"}', '', oversizedLine];
    writeFileSync(path, `${invalidLines.join('\n')}\n${readFileSync(path, 'utf8').replaceAll('\n', '\r\n')}`);
    appendFileSync(path, oversizedLine);
    expect(await runReplay(sandbox)).toMatchObject({ prompts: 1, skipped: { truncated: 1, unknown: 3, huge: 2 } });
    expect((await runCommand(sandbox, ['replay'])).stdout).toContain(
      'Skipped 1 truncated line, 3 unknown lines, 2 huge lines.',
    );
  });

  test('prints no control characters', async () => {
    const sandbox = createProject();
    await runConversation(sandbox, ['commit \x1b[2J\x9b\u202e this']);
    for (const args of [[], ['--json']]) {
      const { stdout } = await runCommand(sandbox, ['replay', ...args]);
      expect(stdout).toContain('[2J');
      expect(stdout).not.toMatch(/[^\n -~]/);
    }
  });

  test('prints the searched path when there are no transcripts', async () => {
    const { exitCode, stdout } = await runCommand(createProject(), ['replay']);
    expect(exitCode).toBe(0);
    expect(stdout).toMatch(/^No transcripts .* ~\/\.claude\/projects\/-.*-project\*/);
  });
});
