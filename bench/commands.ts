import { stringify } from 'yaml';
import { CLI } from '../test/support/sandbox.ts';
import { createRules, getKeywords, getMatchingFile, PROMPTS } from './inputs.ts';
import { compareProcesses, createProject, HINT_MARKER, type ProcessCase } from './processes.ts';

export function measureCommands(filter?: string): Promise<void> {
  const cases = [10, 1000].flatMap((count) => {
    const sandbox = createProject(
      { skills: createRules(count).map((rule) => ({ ...rule, examples: { silent: PROMPTS.silent } })) },
      count,
    );
    sandbox.runCli(['init']);
    const expected = { match: HINT_MARKER, test: ' 0 failed', check: '0 errors', list: 'skill-9' };
    const commandCases = Object.entries(expected).map(([command, expectedText]): ProcessCase => {
      const args = [CLI, command, ...(command === 'match' ? ['commit this'] : [])];
      return { label: `${command}, ${count} rules and skills`, sandbox, args, expectedText };
    });
    return [...commandCases, createGenerateCase(count)];
  });
  return compareProcesses('Commands', cases, 5, filter);
}

/** The local checks of `generate`, on a model's answer with a rule for each skill. */
function createGenerateCase(count: number): ProcessCase {
  const sandbox = createProject({}, count);
  const skills = createRules(count).map((rule, index) => ({
    ...rule,
    examples: { fire: [`Please ${getKeywords(index)[0]} it`], silent: PROMPTS.silent },
  }));
  for (let index = 0; index < count; index++) sandbox.write(getMatchingFile(index), '');
  const args = [CLI, 'generate', '--from', sandbox.write('answer.yml', stringify({ skills }))];
  return { label: `generate --from, ${count} drafts`, sandbox, args, expectedText: `name: skill-${count - 1}` };
}
