import { hasTextCondition, hasToolCondition, type Rule, type Trigger } from '../rules/rule.ts';
import { checkContextConditions } from './context-conditions.ts';
import type { MatchContext, TurnConditions } from './match-context.ts';
import { type ConditionResult, isMatch, type RuleResult } from './results.ts';
import { checkKeywords, checkPatterns } from './text-conditions.ts';

interface EvaluationResult {
  ruleResults: RuleResult[];
  /** Empty unless the context has a prompt. */
  turnConditions: TurnConditions;
}

export async function evaluateRules(rules: Rule[], context: MatchContext): Promise<EvaluationResult> {
  const { prompt, searcher } = context;
  const turnConditions: TurnConditions = { enabledTriggerIds: [], disabledTriggerIds: [] };
  const ruleResults: RuleResult[] = [];
  for (const rule of rules) {
    const ruleResult: RuleResult = { rule, matchedTriggers: [], failedTriggers: [] };
    for (const trigger of rule.triggers) {
      if (!prompt && !hasToolCondition(trigger)) continue;
      // Most triggers fail on their keywords, before anything is awaited.
      let result = prompt ? checkKeywords(prompt, trigger) : checkTurnConditions(context.turn, trigger);
      if (prompt && trigger.patterns && isMatch(result)) {
        const patternResult = await checkPatterns(searcher, prompt, trigger);
        result = isMatch(patternResult) ? result.concat(patternResult) : patternResult;
      }
      if (prompt && hasToolCondition(trigger)) recordTextResult(turnConditions, trigger, isMatch(result));
      if (!isMatch(result)) {
        ruleResult.failedTriggers.push({ trigger, mismatch: result });
        continue;
      }
      const match = await checkContextConditions(context, trigger);
      if ('condition' in match) ruleResult.failedTriggers.push({ trigger, mismatch: match });
      else ruleResult.matchedTriggers.push({ ...match, trigger, evidence: result.concat(match.evidence) });
    }
    ruleResults.push(ruleResult);
  }
  return { ruleResults, turnConditions };
}

function recordTextResult(conditions: TurnConditions, trigger: Trigger, hasMatched: boolean): void {
  if (hasMatched && hasTextCondition(trigger)) conditions.enabledTriggerIds.push(trigger.id);
  if (!hasMatched && !hasTextCondition(trigger)) conditions.disabledTriggerIds.push(trigger.id);
}

function checkTurnConditions(conditions: TurnConditions, trigger: Trigger): ConditionResult {
  const hasMatched = hasTextCondition(trigger)
    ? conditions.enabledTriggerIds.includes(trigger.id)
    : !conditions.disabledTriggerIds.includes(trigger.id);
  return hasMatched ? [] : { condition: 'turn', hits: [] };
}
