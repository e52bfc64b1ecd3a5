import { describe, expect, test, vi } from 'vitest';
import { createConversation } from '../../support/engine.ts';
import { createMemoryProject } from '../../support/memory-project.ts';

function startConversation(rule) {
  const project = createMemoryProject([rule]);
  return { project, conversation: createConversation(project) };
}

describe('content', () => {
  const RULE = { name: 'orm', trigger: { files: '*.ts', content: '^import .*prisma' } };
  const SOURCE = "// secret\nimport db from 'prisma';\n";

  test.each([
    ['matching text', SOURCE, ['orm']],
    ['CRLF line endings', SOURCE.replaceAll('\n', '\r\n'), ['orm']],
    ['a BOM', "\ufeffimport db from 'prisma';", ['orm']],
    ['500,000 bytes', SOURCE.padEnd(500_000), ['orm']],
    ['500,001 bytes', SOURCE.padEnd(500_001), []],
    ['binary data', `${SOURCE}\0`, []],
    ['other text', "import fs from 'fs';", []],
  ])('a read of a file with %s', async (_, text, expected) => {
    const { project, conversation } = startConversation(RULE);
    project.write('a.ts', text);
    expect(await conversation.getSelectedNames(conversation.read('a.ts'))).toEqual(expected);
  });

  test.each([
    ['Edit', ({ edit }, text) => edit('a.ts', { tool_input: { file_path: 'a.ts', new_string: text } })],
    ['Write', ({ write }, text) => ({ ...write('a.ts'), tool_input: { file_path: 'a.ts', content: text } })],
    ['a here-document', ({ bash }, text) => bash(`cat > a.ts <<'END'\n${text}\nEND`)],
  ])('matches the text that %s writes to a new file', async (_, createCall) => {
    const { conversation } = startConversation(RULE);
    expect(await conversation.getSelectedNames(createCall(conversation, 'let a;'))).toEqual([]);
    expect(await conversation.getSelectedNames(createCall(conversation, SOURCE))).toEqual(['orm']);
  });

  test("matches a path in the prompt, and quotes none of the file's text", async () => {
    const { project, conversation } = startConversation(RULE);
    project.write('src/a.ts', SOURCE);
    const { action, notices } = await conversation.send(conversation.prompt('fix src/a.ts'));
    expect(action.text).toContain('^import .*prisma');
    expect(`${action.text} ${notices}`).not.toMatch(/secret|db from/);
  });

  test.each([
    ['binary', Buffer.from([0xff, 0, 0xfe])],
    ['huge', SOURCE.repeat(20_000)],
  ])('a %s file denies nothing, and the other rules still apply', async (_, data) => {
    const project = createMemoryProject([
      { ...RULE, enforce: true },
      { name: 'style', trigger: { files: '*.ts' } },
    ]);
    project.write('a.ts', data);
    const conversation = createConversation(project);
    expect(await conversation.send(conversation.edit('a.ts'))).toMatchObject({
      action: { type: 'add-context' },
      selected: [{ name: 'style' }],
    });
  });

  test.each([
    [{ deny: ['Read(./private/**)'] }, false],
    [{ deny: ['Read(/private/**)'] }, false],
    [{ deny: ['Read(//sandbox/project/private/a.ts)'] }, false],
    [{ deny: ['Read'] }, false],
    [{ ask: ['Read(*.ts)'] }, false],
    [{ deny: ['Read(./public/**)'] }, true],
  ])('with the permissions %j, the file is read: %s', async (permissions, expected) => {
    const { project, conversation } = startConversation(RULE);
    const path = project.write('private/a.ts', SOURCE);
    project.write('.claude/settings.json', { permissions });
    const readSpy = vi.spyOn(project.fileSystem, 'read');
    expect(await conversation.getSelectedNames(conversation.read(path))).toEqual(expected ? ['orm'] : []);
    expect(readSpy.mock.calls.flat().includes(path)).toBe(expected);
  });
});

describe('tools', () => {
  test.each([
    ['mcp__figma__*', 'mcp__figma__get_frame', ['design']],
    ['mcp__figma__*', 'mcp__github__get_issue', []],
    ['mcp__figma__get', 'mcp__figma__get_frame', []],
    [['mcp__figma__*', '!*__get_*'], 'mcp__figma__get_frame', []],
    ['Bash', 'Bash', ['design']],
  ])('%j on a call of %s', async (tools, tool_name, expected) => {
    const { conversation } = startConversation({ name: 'design', trigger: { tools } });
    expect(await conversation.sendPrompt(`call ${tool_name}`)).toEqual([]);
    expect(await conversation.getSelectedNames(conversation.bash('', { tool_name }))).toEqual(expected);
  });

  test('with files, both must match', async () => {
    const { conversation } = startConversation({ name: 'sql', trigger: { tools: 'Write', files: '*.sql' } });
    expect(await conversation.getSelectedNames(conversation.edit('a.sql'))).toEqual([]);
    expect(await conversation.getSelectedNames(conversation.write('a.ts'))).toEqual([]);
    expect(await conversation.getSelectedNames(conversation.write('a.sql'))).toEqual(['sql']);
  });
});

describe('enforce', () => {
  const RULE = {
    name: 'db',
    enforce: true,
    trigger: [{ files: 'db/**' }, { commands: 'prisma migrate' }, { tools: 'mcp__db__*' }],
  };

  test.each([
    ['Bash', 'cd db && echo a > a.sql'],
    ['Bash', 'npx prisma migrate dev'],
    ['Monitor', 'npx prisma migrate dev'],
    ['PowerShell', 'Set-Content -Path db\\a.sql -Value a'],
    ['PowerShell', '& npx.cmd prisma migrate dev'],
    ['mcp__db__query', ''],
  ])('denies %s %j only once', async (tool_name, command) => {
    const { conversation } = startConversation(RULE);
    const getActionType = async (text, name) =>
      (await conversation.send(conversation.bash(text, { tool_name: name }))).action.type;
    expect(await getActionType('echo prisma migrate db/a.sql', tool_name.replace('__db__', '__web__'))).toBe('none');
    expect(await getActionType(command, tool_name)).toBe('deny');
    await conversation.send(conversation.batchEnd());
    expect(await getActionType(command, tool_name)).toBe('none');
  });

  test('a shell read gets a hint, not a denial', async () => {
    const { conversation } = startConversation(RULE);
    expect((await conversation.send(conversation.bash('cat db/a.sql'))).action.type).toBe('add-context');
  });
});

test.each([
  ['cat .claude/skills/deploy/SKILL.md', []],
  ["cd .claude/skills/deploy && sed -n '1,200p' SKILL.md", []],
  ['grep name .claude/skills/deploy/SKILL.md', ['deploy']],
  ['wc -l .claude/skills/deploy/SKILL.md', ['deploy']],
  ['cat notes.md > .claude/skills/deploy/SKILL.md', ['deploy']],
  ['cat vendor/deploy/SKILL.md', ['deploy']],
  ['cat notes.md; grep name .claude/skills/deploy/SKILL.md', ['deploy']],
  ['grep name .claude/skills/deploy/SKILL.md | head', ['deploy']],
])('after `%s`, a matching prompt selects %j', async (command, expected) => {
  const { conversation } = startConversation({ name: 'deploy', trigger: { any: 'deploy' } });
  await conversation.send(conversation.bash(command));
  expect(await conversation.sendPrompt('deploy it')).toEqual(expected);
});
