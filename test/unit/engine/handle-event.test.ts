import { describe, expect, test } from 'vitest';
import { createConversation } from '../../support/engine.ts';
import { createMemoryProject } from '../../support/memory-project.ts';

const DEPLOY = { name: 'deploy', trigger: { any: 'deploy' } };
const SPECS = { name: 'specs', trigger: [{ files: ['*.spec.ts', '*.ipynb'] }, { commands: 'npx playwright' }] };
const OPENED_FILE_TAG =
  '<ide_opened_file>The user opened the file e2e/a.spec.ts in the IDE. This may or may not be related.</ide_opened_file>';

describe('prompts', () => {
  test('selects an ignored skill on three consecutive prompts, and again after a non-matching prompt', async () => {
    const conversation = createConversation(createMemoryProject([DEPLOY]));
    const counts = [];
    for (const prompt of ['deploy', 'deploy', 'deploy', 'deploy', 'deploy', 'thanks', 'deploy'])
      counts.push((await conversation.sendPrompt(prompt)).length);
    expect(counts).toEqual([1, 1, 1, 0, 0, 0, 1]);
  });

  test.each([
    ['the Skill tool', (conversation) => conversation.skillLoad('deploy')],
    ['a Read of its SKILL.md', (conversation) => conversation.read('.claude/skills/deploy/SKILL.md')],
    ['its alias', (conversation) => conversation.skillLoad('ship')],
    ['a typed /alias', (conversation) => conversation.prompt('/ship deploy now')],
  ])('skips a skill loaded by %s until compaction', async (_, createLoadPayload) => {
    const sandbox = createMemoryProject([DEPLOY]);
    sandbox.writeSkill('deploy', 'name: ship');
    const conversation = createConversation(sandbox);
    expect(await conversation.getSelectedNames(createLoadPayload(conversation))).toEqual([]);
    expect(await conversation.sendPrompt('deploy')).toEqual([]);
    await conversation.send(conversation.compact());
    expect(await conversation.sendPrompt('deploy')).toEqual(['deploy']);
  });

  test.each(['vendor/skills/deploy/SKILL.md', 'absent/skills/deploy/SKILL.md'])(
    'a Read of %s loads nothing',
    async (path) => {
      const sandbox = createMemoryProject([DEPLOY]);
      sandbox.writeSkill('deploy', undefined, 'vendor');
      const conversation = createConversation(sandbox);
      await conversation.send(conversation.read(path));
      expect(await conversation.sendPrompt('deploy')).toEqual(['deploy']);
    },
  );

  test('attributes a denial only to the rules with enforce', async () => {
    const trigger = { files: '*.sql' };
    const conversation = createConversation(
      createMemoryProject([
        { name: 'soft', trigger },
        { name: 'hard', enforce: true, trigger },
      ]),
    );
    expect((await conversation.send(conversation.edit('a.sql'))).notices).toEqual([
      'denied the tool call once, to load hard (files: *.sql); also selected soft (files: *.sql)',
    ]);
  });

  test('reports a rule error and an unavailable skill once each, also across compaction', async () => {
    const sandbox = createMemoryProject([]);
    sandbox.writeRules({ skills: [DEPLOY, { name: 'bad' }] });
    const conversation = createConversation(sandbox);
    expect((await conversation.send(conversation.prompt('hello'))).notices).toEqual([
      expect.stringMatching(/context-skills.yml:\d+:\d+: .*no trigger/),
    ]);
    expect((await conversation.send(conversation.prompt('deploy'))).notices).toEqual([
      expect.stringContaining('"deploy" is not installed'),
    ]);
    await conversation.send(conversation.compact());
    expect((await conversation.send(conversation.prompt('deploy'))).notices).toEqual([]);
  });

  test('handles a duplicate event once, but a queued prompt as a new event', async () => {
    const conversation = createConversation(createMemoryProject([DEPLOY]));
    const payload = conversation.prompt('deploy');
    expect([
      await conversation.getSelectedNames(payload),
      await conversation.getSelectedNames(payload),
      await conversation.getSelectedNames(conversation.queued('deploy it')),
    ]).toEqual([['deploy'], [], ['deploy']]);
  });

  test('ignores an automated prompt', async () => {
    const conversation = createConversation(createMemoryProject([DEPLOY]));
    expect(await conversation.getSelectedNames(conversation.prompt('deploy', { source: 'loop_wakeup' }))).toEqual([]);
  });

  test('a files-only trigger fires once on an open file, and always on a typed path', async () => {
    const conversation = createConversation(createMemoryProject([SPECS]));
    expect([
      await conversation.sendPrompt(`${OPENED_FILE_TAG}hi`),
      await conversation.sendPrompt(`${OPENED_FILE_TAG}thanks`),
      await conversation.sendPrompt('fix a.spec.ts'),
    ]).toEqual([['specs'], [], ['specs']]);
  });

  test('an accessed file is a context file for the next prompt only', async () => {
    const conversation = createConversation(
      createMemoryProject([{ name: 'specs', trigger: { any: 'flaky', files: '*.spec.ts' } }]),
    );
    expect(await conversation.sendPrompt('it is flaky')).toEqual([]);
    await conversation.sendPrompt('look around');
    expect(await conversation.getSelectedNames(conversation.read('a.spec.ts'))).toEqual([]);
    await conversation.sendPrompt('<task-notification>done</task-notification>');
    expect([await conversation.sendPrompt('it is flaky'), await conversation.sendPrompt('still flaky')]).toEqual([
      ['specs'],
      [],
    ]);
  });
});

describe('tool calls', () => {
  test.each([
    ['read', 'a.spec.ts', 'a.ts'],
    ['edit', 'a.spec.ts', 'a.ts'],
    ['write', 'a.spec.ts', 'a.ts'],
    ['notebook', 'a.ipynb', 'a.txt'],
    ['bash', 'npx playwright test', 'npx vitest'],
  ])('%s fires once', async (tool, matching, other) => {
    const conversation = createConversation(createMemoryProject([SPECS, DEPLOY]));
    await conversation.sendPrompt('deploy');
    const results = [];
    for (const target of [other, matching, matching])
      results.push(await conversation.getSelectedNames(conversation[tool](target)));
    expect(results).toEqual([[], ['specs'], []]);
    expect(await conversation.sendPrompt('thanks')).toEqual([]);
  });

  test("a trigger with keywords requires them in this turn's prompts, and `none` disables it", async () => {
    const conversation = createConversation(
      createMemoryProject([
        { name: 'a', trigger: { any: 'release', commands: 'git tag' } },
        { name: 'b', trigger: { none: 'draft', commands: 'git tag' } },
      ]),
    );
    await conversation.sendPrompt('release it');
    await conversation.sendPrompt('just a draft');
    expect(await conversation.getSelectedNames(conversation.bash('git tag v1'))).toEqual([]);
    await conversation.sendPrompt('release it');
    await conversation.send(conversation.queued('and hurry'));
    expect(await conversation.getSelectedNames(conversation.bash('git tag v1'))).toEqual(['a', 'b']);
  });

  test("selects a group's second-best rule on a keyword, but not on the best rule's files", async () => {
    const conversation = createConversation(
      createMemoryProject([
        { ...SPECS, group: 'g', priority: 1 },
        { name: 'other', group: 'g', trigger: [...SPECS.trigger, { any: 'helm' }] },
      ]),
    );
    expect([
      await conversation.getSelectedNames(conversation.edit('a.spec.ts')),
      await conversation.getSelectedNames(conversation.edit('a.spec.ts')),
    ]).toEqual([['specs'], []]);
    expect([await conversation.sendPrompt('thanks'), await conversation.sendPrompt(`${OPENED_FILE_TAG}helm`)]).toEqual([
      [],
      ['other'],
    ]);
  });

  test('a subagent has separate state', async () => {
    const conversation = createConversation(createMemoryProject([SPECS]));
    await conversation.send(conversation.skillLoad('specs'));
    expect(await conversation.getSelectedNames(conversation.read('a.spec.ts'))).toEqual([]);
    expect(await conversation.getSelectedNames(conversation.read('a.spec.ts', conversation.subagent))).toEqual([
      'specs',
    ]);

    const other = createConversation(createMemoryProject([SPECS]));
    await other.send(other.skillLoad('specs', other.subagent));
    expect(await other.getSelectedNames(other.read('a.spec.ts'))).toEqual(['specs']);
  });
});

describe('enforce', () => {
  const getDenialFlags = async (conversation, payloads) => {
    const results = [];
    for (const payload of payloads) results.push((await conversation.send(payload)).action.type === 'deny');
    return results;
  };
  const createEnforcedProject = () => createMemoryProject([{ ...SPECS, enforce: true }]);

  test('denies one batch, even after a hint on a Read', async () => {
    const conversation = createConversation(createEnforcedProject());
    const payloads = [
      conversation.read('a.spec.ts'),
      conversation.batchEnd(),
      conversation.edit('a.ts'),
      conversation.edit('a.spec.ts'),
      conversation.bash('npx playwright'),
      conversation.batchEnd(),
      conversation.edit('a.spec.ts'),
    ];
    expect(await getDenialFlags(conversation, payloads)).toEqual([false, false, false, true, true, false, false]);
  });

  test.each([
    ['loading the skill', (conversation) => conversation.skillLoad('specs')],
    ['the next prompt', (conversation) => conversation.prompt('go on')],
  ])('%s also ends the denial', async (_, createNextPayload) => {
    const conversation = createConversation(createEnforcedProject());
    expect(
      await getDenialFlags(conversation, [
        conversation.edit('a.spec.ts'),
        createNextPayload(conversation),
        conversation.edit('a.spec.ts'),
      ]),
    ).toEqual([true, false, false]);
  });

  test("denies each agent once, independently of the other agent's batches", async () => {
    const conversation = createConversation(createEnforcedProject());
    const createSubagentEdit = () => conversation.edit('a.spec.ts', conversation.subagent);
    const payloads = [
      conversation.edit('a.spec.ts'),
      createSubagentEdit(),
      conversation.batchEnd(),
      createSubagentEdit(),
      conversation.batchEnd(conversation.subagent),
      createSubagentEdit(),
    ];
    expect(await getDenialFlags(conversation, payloads)).toEqual([true, true, false, true, false, false]);
  });

  test.each([
    ['another rule for the skill', { ...SPECS, priority: 1 }, {}],
    ['a rule of equal priority in its group', { ...SPECS, name: 'other', group: 'g' }, {}],
    ['maxSkills', { ...SPECS, name: 'other', priority: 1 }, { maxSkills: 1 }],
  ])(
    'a hint from %s does not displace a denial, which names the skill despite a custom message',
    async (_, competingRule, options) => {
      const conversation = createConversation(
        createMemoryProject([competingRule, { ...SPECS, group: 'g', enforce: true, message: 'Wait.' }], options),
      );
      expect(await conversation.send(conversation.edit('a.spec.ts'))).toMatchObject({
        action: { type: 'deny', text: expect.stringContaining('skill="specs"') },
      });
    },
  );

  test('never denies a call for a skill that the model cannot invoke', async () => {
    const sandbox = createEnforcedProject();
    sandbox.writeSkill('specs', 'disable-model-invocation: true');
    const conversation = createConversation(sandbox);
    expect(await conversation.send(conversation.edit('a.spec.ts'))).toMatchObject({
      action: { type: 'none' },
      notices: [expect.stringContaining('manual-only')],
    });
  });
});
