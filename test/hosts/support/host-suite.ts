import { existsSync, rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createSandbox } from '../../support/index.ts';
import type { Sandbox } from '../../support/sandbox.ts';
import type { HostDriver } from './driver.ts';

const RULES = `skills:
  - { name: deploy, trigger: { any: deploy } }
  - { name: release, trigger: { any: release } }
  - { name: unrelated, trigger: { any: kubernetes } }
  - { name: styles, trigger: { files: "**/*.css" } }
  - { name: listing, trigger: { commands: ls } }
  - { name: schema, enforce: true, trigger: { files: "**/*.sql" } }
  - { name: glossary, preload: true, trigger: { any: glossary } }
`;
const SKILL_NAMES = ['deploy', 'glossary', 'listing', 'release', 'schema', 'styles', 'unrelated'];

export function createHostProject(host: string, initArgs: string[] = []): Sandbox {
  const sandbox = createSandbox("it's $HOME 日本語");
  sandbox.write('.claude/hooks/context-skills.yml', RULES);
  for (const name of SKILL_NAMES) {
    const text = `---\nname: ${name}\ndescription: About ${name}\n---\nInstructions of ${name}.\n`;
    sandbox.write(`.agents/skills/${name}/SKILL.md`, text);
  }
  expect(sandbox.runCli(['init', '--host', host, ...initArgs])).toMatchObject({ exitCode: 0, stderr: '' });
  return sandbox;
}

/** The skill of each hint in `request`, sorted. */
export function listHints(request: unknown): string[] {
  return Array.from(JSON.stringify(request).matchAll(/skill=\\+"([\w-]+)/g), ([, name = '']) => name).sort();
}

/** The behavior that every host must show. */
export function defineHostSuite(host: string, driver: HostDriver): void {
  test('a prompt, an edit and a command fire, and enforce denies one call', async () => {
    const sandbox = createHostProject(host);
    const script = [
      driver.createWriteStep(`${sandbox.project}/notes.txt`),
      driver.createWriteStep(`${sandbox.project}/a.css`),
      driver.createShellStep('ls'),
      driver.createWriteStep(`${sandbox.project}/denied.sql`),
      driver.createWriteStep(`${sandbox.project}/allowed.sql`),
    ];
    const { requests } = await driver.run(sandbox, { prompts: ['deploy the site and check the glossary'], script });
    expect(requests.map(listHints)).toEqual([
      ['deploy', 'glossary'],
      ['deploy', 'glossary'],
      ['deploy', 'glossary', 'styles'],
      ['deploy', 'glossary', 'listing', 'styles'],
      ['deploy', 'glossary', 'listing', 'schema', 'styles'],
      ['deploy', 'glossary', 'listing', 'schema', 'styles'],
    ]);
    expect(JSON.stringify(requests[0])).toContain('Instructions of glossary.');
    const paths = ['a.css', 'denied.sql', 'allowed.sql'];
    expect(paths.filter((path) => existsSync(`${sandbox.project}/${path}`))).toEqual(['a.css', 'allowed.sql']);
  });

  test('"yes" accepts the offer in the previous reply, and a loaded skill is not named', async () => {
    const sandbox = createHostProject(host);
    const script = [driver.createLoadStep('deploy'), 'Shall I deploy and release it?'];
    const { requests } = await driver.run(sandbox, { prompts: ['hello', 'yes'], script });
    expect(requests.map(listHints)).toEqual([[], [], ['release']]);
  });

  test('a personal hook, a project hook and the Claude Code hook together name a skill once', async () => {
    const sandbox = createHostProject(host, ['--host', 'claude']);
    sandbox.write('.claude/hooks/context-skills.yml', RULES.replace(/^.*(enforce|preload).*\n/gm, ''));
    sandbox.runCli(['init', '--host', host, '--user']);
    const script = [driver.createShellStep('ls')];
    const { requests } = await driver.run(sandbox, { prompts: ['deploy the site'], script });
    expect(requests.map(listHints)).toEqual([['deploy'], ['deploy', 'listing']]);
  });

  test("the project's hook wins over a personal hook that ignores the project's message", async () => {
    const sandbox = createHostProject(host);
    const rules = `skills: [{ name: deploy, message: 'Custom skill="{name}"', trigger: { any: deploy } }]\n`;
    sandbox.write('.claude/hooks/context-skills.yml', rules);
    sandbox.runCli(['init', '--host', host, '--user']);
    const { requests } = await driver.run(sandbox, { prompts: ['deploy the site'] });
    expect(requests.map(listHints)).toEqual([['deploy']]);
    expect(JSON.stringify(requests[0])).toContain('Custom skill=');
  });

  test('a missing hook file blocks neither the prompt nor a tool call', async () => {
    const sandbox = createHostProject(host);
    rmSync(`${sandbox.project}/.claude/hooks/context-skills.cjs`);
    const script = [driver.createShellStep('touch output.txt')];
    const { requests } = await driver.run(sandbox, { prompts: ['deploy the site'], script });
    expect(requests.map(listHints)).toEqual([[], []]);
    expect(existsSync(`${sandbox.project}/output.txt`)).toBe(true);
  });

  test('list agrees with the skills that the host offers to the model', async () => {
    const sandbox = createHostProject(host);
    const skillFiles = {
      '.agents/skills/group/probe-nested': 'name: probe-nested\ndescription: Nested',
      '.agents/skills/directory': 'name: probe-renamed\ndescription: Renamed',
      '.agents/skills/probe-unnamed': 'description: Unnamed',
      '.agents/skills/probe-undescribed': 'name: probe-undescribed',
      '.agents/skills/probe-manual': 'name: probe-manual\ndescription: Manual\ndisable-model-invocation: true',
      '.agents/skills/probe-colon': 'name: probe-colon\ndescription: Use when: testing',
      '.claude/skills/probe-claude': 'name: probe-claude\ndescription: Claude',
      '.codex/skills/probe-codex': 'name: probe-codex\ndescription: Codex',
      '.github/skills/probe-copilot': 'name: probe-copilot\ndescription: Copilot',
      '.gemini/skills/probe-gemini': 'name: probe-gemini\ndescription: Gemini',
      [`${sandbox.home}/.agents/skills/probe-personal`]: 'name: probe-personal\ndescription: Personal',
      [`${sandbox.home}/.${host}/skills/probe-host`]: 'name: probe-host\ndescription: Host',
    };
    for (const [path, fields] of Object.entries(skillFiles))
      sandbox.write(`${path}/SKILL.md`, `---\n${fields}\n---\nBody\n`);
    const { requests } = await driver.run(sandbox, { prompts: ['hello'] });
    // A name that precedes a slash is part of a path.
    const offeredNames = new Set(JSON.stringify(requests[0]).match(/probe-[a-z]+\b(?!\/)/g));
    const { skills } = JSON.parse(sandbox.runCli(['list', '--host', host, '--json']).stdout);
    const listedNames = (skills as { name: string; invocable: boolean }[])
      .filter(({ name, invocable }) => invocable && name.startsWith('probe-'))
      .map(({ name }) => name);
    expect(listedNames).toContain('probe-renamed');
    expect(listedNames).toEqual([...offeredNames].sort());
  });
}
