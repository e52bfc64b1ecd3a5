import { takeLimitWarnings } from '../engine/notices.ts';
import type { Workspace } from '../engine/workspace.ts';
import { checkPathExists } from '../matching/exists.ts';
import { createSearcher } from '../regex/searcher.ts';
import { listProblems } from '../rules/load.ts';
import { isEnabled, type Trigger } from '../rules/rule.ts';
import { createLazyGetter } from '../util/values.ts';
import { createDiagnostic, type Diagnostic } from './diagnostic.ts';
import { createGlobChecker } from './globs.ts';
import { checkHostFeatures } from './host-features.ts';
import { checkKeywords } from './keywords.ts';
import { createShadowChecker } from './shadowed-rules.ts';
import { checkDisabledRule, checkSkill } from './skills.ts';

export async function checkRules(workspace: Workspace): Promise<Diagnostic[]> {
  const { project, ruleSet } = workspace;
  const checkGlobs = createGlobChecker(workspace);
  const checkShadowing = createShadowChecker(workspace);
  const getSkillNames = createLazyGetter(async () =>
    (await workspace.getCatalog().listSkills()).map(({ name }) => name),
  );

  const findings = listProblems(ruleSet).map((problem) => createDiagnostic('invalid-rule', problem));
  if (ruleSet.files.length === 0) {
    findings.push(
      createDiagnostic('no-rule-file', {
        file: project.root,
        message: 'there is no rule file',
        fix: 'run `context-skills init`',
      }),
    );
  }
  const activeRules = new Set(ruleSet.rules.filter(isEnabled));
  for (const { path, layer, rules } of ruleSet.files) {
    for (const rule of rules.filter((candidate) => !isEnabled(candidate)))
      findings.push(...(await checkDisabledRule(workspace, rule, path)));
    for (const rule of rules.filter((candidate) => activeRules.has(candidate))) {
      // A personal rule serves other projects too, so it need not apply to this one.
      const existsFindings = await Promise.all(rule.triggers.map((trigger) => checkExists(workspace, trigger, path)));
      if (layer !== 'personal' || existsFindings.includes(undefined))
        findings.push(...(await checkSkill(workspace, rule, path, getSkillNames)));
      for (const message of takeLimitWarnings(workspace))
        findings.push(createDiagnostic('search-limit', { file: path, line: rule.line, message }));
      for (const [index, trigger] of rule.triggers.entries()) {
        findings.push(...checkKeywords(trigger, path));
        const existsFinding = existsFindings[index];
        if (layer === 'personal' && existsFinding?.kind !== 'search-limit') continue;
        findings.push(...(existsFinding ? [existsFinding] : await checkGlobs(trigger, path)));
      }
      findings.push(...(await checkHostFeatures(workspace, rule, path)));
      findings.push(...(await checkShadowing(rule, path)));
    }
  }
  return findings;
}

/** Undefined when the trigger has no `exists` condition, or the project satisfies it. */
async function checkExists(
  workspace: Workspace,
  { line, exists }: Trigger,
  file: string,
): Promise<Diagnostic | undefined> {
  if (!exists) return undefined;
  const limitWarnings = new Set<string>();
  for (const marker of exists) {
    if (await checkPathExists({ ...workspace, limitWarnings }, createSearcher(), marker)) return undefined;
  }
  const [warning] = limitWarnings;
  if (warning) return createDiagnostic('search-limit', { file, line, message: warning });
  const message = `this trigger does not fire in this project, which has no ${exists.map(({ text }) => text).join(' or ')}`;
  return createDiagnostic('matches-no-file', {
    file,
    line,
    message,
    fix: 'paths under `exists` are relative to the project root',
  });
}
