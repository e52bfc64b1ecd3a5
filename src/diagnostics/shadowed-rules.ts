import { isolateRules, simulateInput } from '../engine/dry-run.ts';
import type { Workspace } from '../engine/workspace.ts';
import type { Rule, Trigger } from '../rules/rule.ts';
import { compileKeyword } from '../text/keyword.ts';
import { hashString } from '../util/strings.ts';
import { removeDuplicates } from '../util/values.ts';
import { createDiagnostic, type Diagnostic } from './diagnostic.ts';
import { createSampleText } from './keywords.ts';

/** Returns a function that reports a rule if the engine skips it on every minimal prompt that matches one of its triggers. */
export function createShadowChecker(workspace: Workspace): (rule: Rule, file: string) => Promise<Diagnostic[]> {
  const { ruleSet } = workspace;
  const indexByRule = new Map(ruleSet.rules.map((rule, index) => [rule, index]));
  const rulesByKey = new Map<string, Rule[]>();
  for (const rule of ruleSet.rules) {
    for (const key of getConflictKeys(rule)) rulesByKey.getOrInsert(key, []).push(rule);
  }

  /** The skills that are selected instead of `rule`. Empty if `rule` is selected for any sample prompt. */
  async function findWinners(rule: Rule, trigger: Trigger, candidates: Rule[]): Promise<string[]> {
    const rules = candidates.map((candidate) => ({
      ...candidate,
      triggers: candidate.triggers
        .filter((other) => candidate === rule || isAsBroad(other, trigger))
        .map(convertToKeywords),
    }));
    const winners: string[] = [];
    for (const prompt of createSamplePrompts(convertToKeywords(trigger))) {
      const [result] = await simulateInput(isolateRules(workspace, { ...ruleSet, rules }), { prompt, files: [] });
      const skipped = result?.skipped.find(
        ({ name, skipReason }) => name === rule.name && (skipReason === 'group' || skipReason === 'limit'),
      );
      if (!result || !skipped) return [];
      winners.push(...(skipped.groupWinner ? [skipped.groupWinner] : result.selected.map(({ name }) => name)));
    }
    return winners;
  }

  return async (rule, file) => {
    const candidates = removeDuplicates(getConflictKeys(rule).flatMap((key) => rulesByKey.get(key) ?? []))
      .filter(({ priority }) => priority >= rule.priority)
      .sort((a, b) => (indexByRule.get(a) ?? 0) - (indexByRule.get(b) ?? 0));
    const winners: string[] = [];
    for (const trigger of rule.triggers) {
      const triggerWinners = candidates.length > 1 ? await findWinners(rule, trigger, candidates) : [];
      if (triggerWinners.length === 0) return [];
      winners.push(...triggerWinners);
    }
    const message = `"${rule.name}" can never win: whenever it matches, ${removeDuplicates(winners).join(', ')} is selected instead`;
    const fix = 'raise its priority, or give it a trigger of its own';
    return [createDiagnostic('never-wins', { file, line: rule.line, message, fix })];
  };
}

/** One rule can shadow another only if they share one of these keys. */
function getConflictKeys({ group, triggers }: Rule): string[] {
  const keywords = triggers
    .map(convertToKeywords)
    .flatMap(({ required = [], any = [], asks = [] }) => [...required, ...any, ...asks]);
  return removeDuplicates([...(group ? [`group ${group}`] : []), ...keywords.map(({ text }) => text.toLowerCase())]);
}

/** Whether `other`, once it matches a prompt, also matches every longer prompt that `trigger` matches. */
function isAsBroad(other: Trigger, trigger: Trigger): boolean {
  const isNarrower = (other.asks && !trigger.asks) || (other.scope === 'typed' && trigger.scope === 'all');
  return !other.none && !isNarrower;
}

/** No sample can be derived from a pattern, glob or command, so each list becomes a keyword, equal for equal lists. */
function convertToKeywords({ patterns, files, content, commands, tools, exists, ...trigger }: Trigger): Trigger {
  const keywords = Object.entries({ patterns, files, content, commands, tools, exists })
    .filter(([, list]) => list)
    .map((entry) => compileKeyword(`x${hashString(JSON.stringify(entry)).replace('.', '')}0`));
  return keywords.length > 0 ? { ...trigger, required: [...(trigger.required ?? []), ...keywords] } : trigger;
}

/** Minimal prompts that match the trigger: one for each optional keyword, and one with all of them. */
function createSamplePrompts({ required = [], any = [], asks = [] }: Trigger): string[] {
  const choices = Array.from({ length: Math.max(any.length, asks.length) }, (_, index) => [
    asks[index] ?? asks[0],
    any[index] ?? any[0],
  ]);
  return [...choices, [...asks, ...any]].map((keywords) =>
    [...keywords, ...required].flatMap((keyword) => (keyword ? createSampleText(keyword) : [])).join('\n'),
  );
}
