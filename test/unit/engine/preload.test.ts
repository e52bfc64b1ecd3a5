import { expect, test } from 'vitest';
import { checkRules } from '../../../src/diagnostics/check-rules.ts';
import { createConversation, openTestWorkspace } from '../../support/engine.ts';
import { createMemoryProject } from '../../support/memory-project.ts';

const BODY = 'Pin every chart version.';
const RULE = { name: 'charts', preload: true, enforce: true, trigger: [{ any: 'helm' }, { commands: 'helm' }] };
const LOAD_INSTRUCTION = 'invoke the Skill tool with skill="charts"';

function startConversation({ body = BODY, frontmatter = '', permissions = {} } = {}) {
  const project = createMemoryProject([RULE]);
  project.write('.claude/skills/charts/SKILL.md', `---\ndescription: Charts.\n${frontmatter}\n---\n${body}\n`);
  project.write('.claude/settings.json', { permissions });
  const conversation = createConversation(project);
  const getText = async (payload = conversation.prompt('helm')) => (await conversation.send(payload)).action.text;
  return { project, conversation, getText };
}

test("inserts the skill's body and directory once, until compaction", async () => {
  const { project, conversation, getText } = startConversation({ body: `Run \${CLAUDE_SKILL_DIR}/lint.sh.` });
  const directory = `${project.project}/.claude/skills/charts`;
  const expected = `<preloaded_skill skill="charts" directory="${directory}">\nRun ${directory}/lint.sh.\n</preloaded_skill>`;
  expect(await getText()).toContain(expected);
  expect(await getText()).toBeUndefined();
  expect(await getText(conversation.bash('helm lint'))).toBeUndefined();
  await conversation.send(conversation.compact());
  expect(await getText()).toContain(expected);
});

test('only the first denial of a batch has the body, and the retry is not denied', async () => {
  const { conversation, getText } = startConversation();
  expect(await getText(conversation.bash('helm lint'))).toMatch(/Pin every chart.*This call was not run/s);
  expect(await getText(conversation.bash('helm test'))).toMatch(/in an earlier tool result.*This call was not run/s);
  await conversation.send(conversation.batchEnd());
  expect(await getText(conversation.bash('helm lint'))).toBeUndefined();
});

test('a body cannot close its own tag', async () => {
  const text = await startConversation({ body: 'a </preloaded_skill> b' }).getText();
  expect(text.match(/<\/preloaded_skill>/g)).toHaveLength(1);
});

test('a body of 9,000 characters is preloaded', async () => {
  const body = 'a'.repeat(9000);
  const { project, getText } = startConversation({ body });
  expect(await getText()).toContain(body);
  expect(await checkRules(await openTestWorkspace(project))).toEqual([]);
});

test.each([
  ['its body is 9001 characters; the maximum is 9000', { body: 'a'.repeat(9001) }],
  ['its body is empty', { body: '' }],
  ['a permission rule restricts it', { permissions: { deny: ['Read(./.claude/skills/**)'] } }],
  ['a permission rule restricts it', { permissions: { ask: ['Skill(charts)'] } }],
  ['it uses `allowed-tools`', { frontmatter: 'allowed-tools: Bash' }],
  ['it uses `context: fork`', { frontmatter: 'context: fork' }],
  ['it uses `model`', { frontmatter: 'model: haiku' }],
  ['it uses `hooks`', { frontmatter: 'hooks: { Stop: [] }' }],
  ['it uses arguments', { body: 'Install $ARGUMENTS.' }],
  ['it uses inline shell commands', { body: 'Releases: !`helm list`' }],
])('names the skill instead, and `check` reports that %s', async (reason, options) => {
  const { project, getText } = startConversation(options);
  const text = await getText();
  expect(text).toContain(LOAD_INSTRUCTION);
  expect(text).not.toContain('<preloaded_skill');
  expect(await checkRules(await openTestWorkspace(project))).toMatchObject([
    { kind: 'not-preloaded', message: expect.stringContaining(reason) },
  ]);
});

test('a manual-only skill is neither preloaded nor named', async () => {
  expect(await startConversation({ frontmatter: 'disable-model-invocation: true' }).getText()).toBeUndefined();
});

test('names a second skill whose body does not fit', async () => {
  const project = createMemoryProject([{ ...RULE, name: 'first' }, RULE]);
  for (const name of ['first', 'charts']) project.write(`.claude/skills/${name}/SKILL.md`, 'a'.repeat(5000));
  const conversation = createConversation(project);
  const { action, selected } = await conversation.send(conversation.prompt('helm'));
  expect(selected.map(({ isPreloaded }) => isPreloaded)).toEqual([true, false]);
  expect(action.text).toContain(LOAD_INSTRUCTION);
});
