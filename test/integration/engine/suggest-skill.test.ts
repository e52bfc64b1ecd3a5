import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createSandboxWithRules, extractSkillNames, runHook } from '../../support/index.ts';
import { createPayloads } from '../../support/payloads.ts';

const PDF =
  'description: Fill in PDF forms, and extract text and tables from PDF documents. Use when the user has a PDF form.';
const PROMPT = 'Extract the tables from this PDF document and fill in the PDF form';

function createProject(skills = [], options = { auto: true }) {
  const sandbox = createSandboxWithRules(skills, options);
  sandbox.writeSkill('pdf-forms', PDF);
  sandbox.writeSkill('kubernetes', 'description: Debug Kubernetes pods, deployments and Helm charts.');
  return sandbox;
}

test('each edit invalidates the cached index, and a malformed skill does not affect the others', () => {
  const sandbox = createProject();
  const getSuggestedNames = () =>
    extractSkillNames(runHook(sandbox, createPayloads(sandbox.project).prompt(PROMPT)).context);
  sandbox.write('.claude/skills/empty/SKILL.md', '');
  sandbox.write('.claude/skills/huge/SKILL.md', 'word '.repeat(1_000_000));
  sandbox.write('.claude/skills/broken/SKILL.md', Buffer.from([45, 45, 45, 10, 255, 91, 0]));
  expect([getSuggestedNames(), getSuggestedNames()]).toEqual([['pdf-forms'], ['pdf-forms']]);
  sandbox.writeSkill('pdf-forms', `${PDF}\ndisable-model-invocation: true`);
  expect(getSuggestedNames()).toEqual([]);
  sandbox.writeSkill('pdf-tools', PDF);
  expect(getSuggestedNames()).toEqual(['pdf-tools']);
  rmSync(`${sandbox.project}/.claude/skills/pdf-tools`, { recursive: true });
  expect(getSuggestedNames()).toEqual([]);
});
