import { parseDocument } from 'yaml';
import { normalizeBlankLines, parseRuleFile } from '../../rules/parse.ts';
import { AliasLimitError, toData } from '../../rules/yaml-data.ts';
import { isRecord, toList, toRecord } from '../../util/values.ts';

/** One rule of an answer, not yet validated. */
export interface ParsedRule {
  name: string;
  fields: Record<string, unknown>;
  problems: string[];
}

const FENCED_BLOCK = /^( *)(`{3,}|~{3,}).*\n([\s\S]*?)(?:^\1(\2) *$|(?![\s\S]))/gm;
/** From the first line of a rule file up to the next line of unindented prose. */
const UNFENCED_BLOCK = /^(?:skills:| *- +(?:\{ *)?name:|\{|\[\s*\{).*(?:\n(?:[\s#"{}[\]-].*|))*/gm;
const TRUNCATION_PROBLEM = 'the answer is truncated within this rule';

/** Extracts the rules from an answer in YAML or JSON, which may have prose around it, several blocks, or no end. */
export function parseAnswer(answer: string): ParsedRule[] {
  const text = answer.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n');
  const fencedRules = [...text.matchAll(FENCED_BLOCK)].flatMap(([, , , block = '', closingFence]) => {
    const rules = parseBlock(block);
    const lastRule = rules.at(-1);
    if (lastRule && !closingFence && !toRecord(lastRule.fields.examples).silent)
      lastRule.problems = [TRUNCATION_PROBLEM];
    return rules;
  });
  if (fencedRules.length > 0) return fencedRules;

  const rules = [...text.matchAll(UNFENCED_BLOCK)].flatMap(([block]) => parseBlock(block));
  // Without a fence, the only sign of truncation is a last line with no end, in the only rule that has no examples.
  const rulesWithoutExamples = rules.filter(({ fields }) => !fields.examples);
  const lastRule = rules.at(-1);
  if (lastRule && rules.length > 1 && rulesWithoutExamples[0] === lastRule && !/[\n}\]]$/.test(text)) {
    lastRule.problems = [TRUNCATION_PROBLEM];
  }
  return rules;
}

/** Explains why `parseAnswer` found no rule in `answer`. */
export function describeEmptyAnswer(answer: string): string {
  const offset = answer.search(/\bskills:/);
  const [problem] = offset < 0 ? [] : parseRuleFile(answer.slice(offset).replace(/^(?:```|~~~).*/ms, '')).problems;
  if (!problem) return 'the answer has no rules; expected YAML with a `skills` list';
  return `the answer has no readable rules: ${problem.message}${problem.fix ? ` (${problem.fix})` : ''}`;
}

/** After a syntax error, parses each list item separately, so that one broken rule does not invalidate the others. */
function parseBlock(block: string): ParsedRule[] {
  const { rules, syntaxError } = parseRuleList(block);
  if (!syntaxError) return rules;
  const indentation = /^( *)- /m.exec(block)?.[1];
  // In truncated JSON, the parser recovers every rule but the last.
  if (indentation === undefined)
    return rules.map((rule) => (rule === rules.at(-1) ? addProblem(rule, syntaxError) : rule));
  return block.split(new RegExp(`^(?=${indentation}- )`, 'm')).flatMap((item) => {
    const result = parseRuleList(item.replace(/\n[^\s#][\s\S]*/, ''));
    const { syntaxError: itemError } = result;
    return itemError ? result.rules.slice(0, 1).map((rule) => addProblem(rule, itemError)) : result.rules;
  });
}

function addProblem(rule: ParsedRule, problem: string): ParsedRule {
  return { ...rule, problems: [problem] };
}

/** Parses a rule file, or only its list of rules. An item with no `name` is not a rule. */
export function parseRuleList(yaml: string): { rules: ParsedRule[]; syntaxError?: string } {
  const document = parseDocument(normalizeBlankLines(yaml), { uniqueKeys: false, prettyErrors: false });
  const [error] = document.errors;
  try {
    const { data, issues } = toData(document);
    const list = isRecord(data) ? data.skills : data;
    const rules = toList(list).flatMap((item, index): ParsedRule[] => {
      if (!isRecord(item) || typeof item.name !== 'string') return [];
      const problems = issues
        .filter(({ path }) => !Array.isArray(list) || path[isRecord(data) ? 1 : 0] === index)
        .map(
          ({ path, message, fix }) =>
            `${path.findLast((key) => typeof key === 'string')}: ${message}${fix ? `; ${fix}` : ''}`,
        );
      return [{ name: item.name.trim(), fields: item, problems }];
    });
    return { rules, syntaxError: error && `invalid or truncated YAML: ${error.message}` };
  } catch (cause) {
    if (cause instanceof AliasLimitError) return { rules: [], syntaxError: cause.message };
    throw cause;
  }
}
