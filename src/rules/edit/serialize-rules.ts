import { Document, isPair, isScalar, visit } from 'yaml';
import type { RuleInput } from '../input.ts';

const UNQUOTED_TEXT = /^(?!.* - )[\p{L}\p{N}][\p{L}\p{N} _-]*$/u;
const MAX_FLOW_SEQUENCE_LENGTH = 90;

/** Serializes `rules` as the items of a block sequence, separated by blank lines. */
export function serializeRules(rules: RuleInput[], indent = '  '): string {
  return rules.map((rule) => serializeRule(rule).replace(/^(?=.)/gm, indent)).join('\n');
}

export function serializeRuleFile(rules: RuleInput[], maxSkills: number | undefined): string {
  const header = maxSkills ? `maxSkills: ${maxSkills}\n` : '';
  return `${header}skills:\n${serializeRules(rules)}`;
}

function serializeRule(rule: RuleInput): string {
  const document = new Document([rule], { aliasDuplicateObjects: false });
  visit(document, {
    Seq(_, node, path) {
      // Examples are sentences, which are hard to tell apart on one line.
      const parent = path.at(-1);
      const isExampleList = isPair(parent) && ['fire', 'silent'].includes(String(parent.key));
      if (isExampleList && node.items.length > 1) return;
      node.flow = node.items.every(isScalar) && node.items.join(', ').length <= MAX_FLOW_SEQUENCE_LENGTH;
    },
    // Single quotes preserve a pattern's backslashes, and stop the YAML lint from reporting a comma or a dash.
    Scalar(key, node, path) {
      const isCondition = typeof key === 'number' || path.filter(isPair).length > 1;
      if (isCondition && !UNQUOTED_TEXT.test(String(node.value))) node.type = 'QUOTE_SINGLE';
    },
  });
  return document.toString({ lineWidth: 0, flowCollectionPadding: false, singleQuote: true });
}
