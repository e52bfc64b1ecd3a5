import type { Hit } from '../prompt/hits.ts';
import type { Rule, Trigger } from '../rules/rule.ts';
import { escapeControls, truncateText } from '../util/strings.ts';
import { removeDuplicates } from '../util/values.ts';

/** One item of a trigger that matched. */
export interface Evidence {
  kind: 'keyword' | 'pattern' | 'file' | 'content' | 'command' | 'tool' | 'name' | 'word';
  /** The rule's keyword, pattern, glob, command or name. Only a `word`, behind an `auto` suggestion, comes from the prompt. */
  text: string;
  /** The span in the prompt, in UTF-16 code units. */
  start?: number;
  end?: number;
  /** The match is in the offer that the prompt accepts, so it has no span. */
  inPreviousReply?: boolean;
  /** The file that a glob matched. */
  path?: string;
}

type Condition =
  'required' | 'any' | 'asks' | 'none' | 'patterns' | 'files' | 'content' | 'commands' | 'tools' | 'exists';

/** The first condition of a trigger that failed. */
export interface Mismatch {
  /** `turn`: on a tool call, the trigger's text conditions failed on the prompt of this turn. */
  condition: Condition | 'turn';
  /** The occurrences that were ignored or, for `none`, those that counted. */
  hits: (Hit & { text: string })[];
  /** For `required`, the keyword that is absent. */
  missingKeyword?: string;
}

export type ConditionResult = Evidence[] | Mismatch;

export interface TriggerMatch {
  trigger: Trigger;
  evidence: Evidence[];
  /** The match is on an edit, a command or a tool name, which `enforce` may deny. */
  isDeniable: boolean;
}

export interface RuleResult {
  rule: Rule;
  matchedTriggers: TriggerMatch[];
  failedTriggers: { trigger: Trigger; mismatch: Mismatch }[];
}

const EVIDENCE_LABELS = {
  keyword: 'keywords',
  pattern: 'patterns',
  file: 'files',
  content: 'content',
  command: 'commands',
  tool: 'tools',
  name: 'requested by name',
} as const;
const MAX_ITEM_LENGTH = 60;
const MAX_ITEMS_PER_KIND = 5;

export function isMatch(result: ConditionResult): result is Evidence[] {
  return Array.isArray(result);
}

/** Summarizes `evidence`. It quotes only the rule, never the prompt or a path. */
export function formatEvidence(evidence: Evidence[]): string {
  const parts: string[] = [];
  for (const [kind, label] of Object.entries(EVIDENCE_LABELS)) {
    const items = evidence.filter((item) => item.kind === kind);
    const texts = removeDuplicates(items.map(({ text }) => escapeControls(truncateText(text, MAX_ITEM_LENGTH))));
    if (texts.length > 0) parts.push(`${label}: ${texts.slice(0, MAX_ITEMS_PER_KIND).join(', ')}`);
  }
  return parts.join('; ');
}
