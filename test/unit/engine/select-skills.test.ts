import { expect, test } from 'vitest';
import { createConversation } from '../../support/engine.ts';
import { extractSkillNames } from '../../support/index.ts';
import { createMemoryProject } from '../../support/memory-project.ts';

const createRule = (name, any, overrides = {}) => ({ name, trigger: { any }, ...overrides });
const decidePrompt = (sandbox, prompt) => {
  const conversation = createConversation(sandbox);
  return conversation.send(conversation.prompt(prompt));
};

test('sorts by priority, then distinct hit count, then file order, and stops at maxSkills', async () => {
  const rules = [
    createRule('first', ['red', 'reds']),
    createRule('second', 'red'),
    createRule('both', ['red', 'blue']),
    createRule('high', 'red', { priority: 1 }),
  ];
  expect(await createConversation(createMemoryProject(rules)).sendPrompt('reds and blue')).toEqual([
    'high',
    'both',
    'first',
  ]);
});

test("selects a group's best invocable match, and nothing once that is loaded", async () => {
  const sandbox = createMemoryProject([
    createRule('manual', 'go', { group: 'g', priority: 2 }),
    createRule('best', 'go', { group: 'g', priority: 1 }),
    createRule('other', 'go', { group: 'g' }),
  ]);
  sandbox.writeSkill('manual', 'disable-model-invocation: true');
  const conversation = createConversation(sandbox);
  expect(await conversation.sendPrompt('go')).toEqual(['best']);
  await conversation.send(conversation.skillLoad('best'));
  expect(await conversation.sendPrompt('go')).toEqual([]);
});

test('a loaded skill does not count toward maxSkills', async () => {
  const conversation = createConversation(
    createMemoryProject([createRule('a', 'go'), createRule('b', 'go')], { maxSkills: 1 }),
  );
  await conversation.send(conversation.skillLoad('a'));
  expect(await conversation.sendPrompt('go')).toEqual(['b']);
});

test('two rules for one skill both match, and select it once', async () => {
  const conversation = createConversation(createMemoryProject([createRule('a', 'red'), createRule('a', 'blue')]));
  expect([await conversation.sendPrompt('blue'), await conversation.sendPrompt('red and blue')]).toEqual([
    ['a'],
    ['a'],
  ]);
});

test('the context states its source, and quotes the rule but never the prompt', async () => {
  const sandbox = createMemoryProject([
    { name: 'a', trigger: { any: 'git*', patterns: 'ticket-\\w+', files: '*.sql' } },
  ]);
  expect((await decidePrompt(sandbox, 'GitSECRET ticket-SECRET db/SECRET.sql')).action.text).toBe(
    'The user has set up rules for when to use their skills, and this request matches one ' +
      '(keywords: git*; patterns: ticket-\\w+; files: *.sql). ' +
      'Before starting, invoke the Skill tool with skill="a", unless it clearly does not apply.',
  );
});

test("a rule's message overrides the file's, and {name} is substituted literally", async () => {
  const sandbox = createMemoryProject(
    [createRule('a$&', 'go'), createRule('b', 'go', { message: 'Mine: {name}, {name}.' })],
    {
      message: 'Load {name}.',
    },
  );
  expect((await decidePrompt(sandbox, 'go')).action.text).toBe('Load a$&.\nMine: b, b.');
});

test('the notice is one line, and `notify: false` disables it', async () => {
  expect(
    (await decidePrompt(createMemoryProject([createRule('a', 'go'), createRule('b', 'go')]), 'go')).notices,
  ).toEqual(['a (keywords: go), b (keywords: go)']);
  expect((await decidePrompt(createMemoryProject([createRule('a', 'go')], { notify: false }), 'go')).notices).toEqual(
    [],
  );
});

test("the context stays under the host's length limit when 500 rules match", async () => {
  const sandbox = createMemoryProject([]);
  sandbox.writeRules({
    maxSkills: 500,
    skills: Array.from({ length: 500 }, (_, index) => createRule(`s${index}`, 'go', { external: true })),
  });
  const { action, selected } = await decidePrompt(sandbox, 'go');
  expect(action.text.length).toBeLessThan(10_000);
  expect(extractSkillNames(action.text)).toEqual(selected.map(({ name }) => name));
});
