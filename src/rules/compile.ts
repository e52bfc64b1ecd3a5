import { toList, toRecord } from '../util/values.ts';
import {
  type CompileContext,
  compileTrigger,
  createCompileContext,
  hasErrors,
  listWithPaths,
} from './compile-trigger.ts';
import type { ExampleInput, RuleFileInput, RuleInput } from './input.ts';
import {
  type Example,
  hasToolCondition,
  type KeyPath,
  type Rule,
  type RuleOptions,
  type ValidationIssue,
} from './rule.ts';
import { validateSchema } from './validate.ts';

export interface CompileResult {
  options: Partial<RuleOptions>;
  rules: Rule[];
  issues: ValidationIssue[];
}

const OPTION_KEYS = ['maxSkills', 'notify', 'auto', 'message', 'trustedProjects'] as const;

/** Compiles a rule file's data. A rule or option with an error, here or in `parseIssues`, is omitted. */
export function compileRules(
  value: unknown,
  getLine: CompileContext['getLine'] = () => 0,
  parseIssues: ValidationIssue[] = [],
): CompileResult {
  const { skills, ...optionValues } = toRecord(value);
  /** The rule or option that an issue belongs to. */
  const getOwnerKey = ({ path }: ValidationIssue): string =>
    path.slice(0, path[0] === 'skills' && Array.isArray(skills) ? 2 : 1).join();
  const getInvalidKeys = (list: ValidationIssue[]): Set<string> =>
    new Set(list.filter(({ isWarning }) => !isWarning).map(getOwnerKey));
  // A parse error is the cause of any schema error in the same rule.
  const unparsedKeys = getInvalidKeys(parseIssues);
  const issues = [
    ...parseIssues,
    ...validateSchema(value ?? {}).filter((issue) => !unparsedKeys.has(getOwnerKey(issue))),
  ];
  const invalidKeys = getInvalidKeys(issues);

  const context = createCompileContext(issues, getLine);
  const rules = listWithPaths(skills as RuleFileInput['skills'], ['skills']).flatMap(([input, path]) => {
    if (invalidKeys.has(path.join())) return [];
    const startIndex = issues.length;
    const rule = compileRule(input, path, context);
    return hasErrors(issues, startIndex) ? [] : [rule];
  });
  const validKeys = OPTION_KEYS.filter((key) => optionValues[key] !== undefined && !invalidKeys.has(key));
  return { options: Object.fromEntries(validKeys.map((key) => [key, optionValues[key]])), rules, issues };
}

function compileRule(input: RuleInput, path: KeyPath, context: CompileContext): Rule {
  const { group, message, external, enforce, preload, priority = 0 } = input;
  const name = input.name.trim();
  const line = context.getLine(path);
  if (input.enabled === false) return { name, line, triggers: [], priority };

  const triggers = listWithPaths(input.trigger, [...path, 'trigger']).map(([trigger, triggerPath]) =>
    compileTrigger(trigger, name, triggerPath, context),
  );
  if (triggers.length === 0) {
    context.issues.push({ path, message: 'the rule has no trigger', fix: 'add `trigger`, or `enabled: false`' });
  } else if (enforce && !triggers.some(hasToolCondition)) {
    context.issues.push({
      path: [...path, 'enforce'],
      atKey: true,
      message: '`enforce` has no tool call to deny',
      fix: 'add a trigger with `files`, `commands` or `tools`, or remove `enforce`',
    });
  }
  const examples = (['fire', 'silent'] as const).flatMap((key) =>
    listWithPaths(input.examples?.[key], [...path, 'examples', key]).map(([example, examplePath]) =>
      compileExample(example, key === 'fire', context.getLine(examplePath)),
    ),
  );
  const description = input.description ?? undefined;
  const rule = { name, line, triggers, priority, description, group, message, external, enforce, preload };
  return examples.length > 0 ? { ...rule, examples } : rule;
}

function compileExample(input: ExampleInput, shouldFire: boolean, line: number): Example {
  if (typeof input === 'string') return { prompt: input, files: [], shouldFire, line };
  return { ...input, files: toList(input.files), shouldFire, line };
}
