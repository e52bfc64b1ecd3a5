import * as v from 'valibot';
import { escapeControls } from '../util/strings.ts';
import { isRecord } from '../util/values.ts';
import type { ExampleInput, RuleFileInput, RuleInput, TriggerInput } from './input.ts';

type Schema<T> = v.GenericSchema<T>;
type Entries<T> = { [Key in keyof T]-?: Schema<T[Key]> };

/** Validates against one branch, so that errors concern only it. JSON Schema generation passes no input, and gets both. */
function selectBranch<A, B>(isFirst: (input: unknown) => boolean, first: Schema<A>, second: Schema<B>): Schema<A | B> {
  return v.lazy((input) => (input === undefined ? v.union([first, second]) : isFirst(input) ? first : second));
}

function allowList<T>(item: Schema<T>): Schema<T | T[] | null> {
  return v.nullable(selectBranch(Array.isArray, v.array(item), item));
}

function defineKey<T>(schema: Schema<T>, description: string): Schema<T | undefined> {
  return v.optional(v.pipe(schema, v.description(description)));
}

/** Its message is the list of known keys, from which `validate.ts` suggests the nearest. */
function defineObject<T>(entries: Entries<T>): v.LazySchema<Schema<T>> {
  const knownKeys = Object.keys(entries).join(', ');
  const strict = v.strictObject(entries as v.ObjectEntries, knownKeys);
  // valibot would take a list for an object.
  const notList = v.never(knownKeys);
  return v.lazy((input) => (Array.isArray(input) ? notList : strict) as Schema<T>);
}

const flag = v.boolean('expected true or false');
const text = v.string('expected text');
const nonEmptyText = v.pipe(
  text,
  v.regex(/\S/, 'it is empty'),
  v.maxLength(2000, 'it is too long; the maximum is 2000 characters'),
);
const texts = allowList(nonEmptyText);
const keywords = allowList(
  selectBranch(
    (input) => typeof input === 'number',
    v.number(),
    v.pipe(
      v.string('expected a keyword'),
      v.regex(/[^\s*]/, 'an empty keyword would match everything'),
      v.maxLength(200, 'it is too long; the maximum is 200 characters'),
    ),
  ),
);

const conditions: Entries<TriggerInput> = {
  required: defineKey(keywords, 'Keywords that must all appear. They match as words; git* matches a prefix.'),
  any: defineKey(keywords, 'Keywords of which at least one must appear. Best for distinctive words.'),
  none: defineKey(keywords, 'Keywords that must not appear.'),
  asks: defineKey(
    keywords,
    'Keywords of which one must be requested, not only mentioned. Best for everyday words, and for a verb with its object.',
  ),
  patterns: defineKey(texts, 'Regular expressions of which one must match, ignoring case.'),
  files: defineKey(texts, 'Globs, relative to the project root, of which a context file must match one. ! excludes.'),
  content: defineKey(
    texts,
    "Regular expressions of which one must match the file's text, or the text being written. Requires files.",
  ),
  commands: defineKey(texts, 'A program with its subcommands, of which the model is about to run one.'),
  tools: defineKey(texts, 'Globs for the name of a tool that the model is about to call, such as mcp__figma__*.'),
  exists: defineKey(texts, 'Paths or globs of which the project root must have one.'),
  scope: defineKey(
    v.picklist(['typed', 'all'], 'expected typed or all'),
    "typed (default) reads the user's own request; all also reads pastes, code and declined things.",
  ),
};
const trigger = defineObject(conditions);
export const TRIGGER_KEYS: string[] = Object.keys(conditions);

const example: Schema<ExampleInput> = selectBranch(
  isRecord,
  defineObject<Exclude<ExampleInput, string>>({
    prompt: defineKey(text, 'What the user types.'),
    previousReply: defineKey(text, "The model's message before the prompt."),
    files: defineKey(texts, 'Context files, relative to the project root.'),
    content: defineKey(text, 'The text of those files.'),
    command: defineKey(nonEmptyText, 'A shell command that the model is about to run.'),
    tool: defineKey(nonEmptyText, 'The name of a tool that the model is about to call.'),
  }),
  text,
);

const message = defineKey(nonEmptyText, 'Replaces the text for the model. {name} stands for the skill.');

const rule = defineObject<RuleInput>({
  name: v.pipe(
    nonEmptyText,
    v.maxLength(200, 'it is too long; the maximum is 200 characters'),
    v.check((name) => !name.startsWith('/'), 'a skill name has no leading slash'),
    v.check(
      (name) => escapeControls(name.trim()) === name.trim() && !/["<>\\]/.test(name),
      'a skill cannot have this name',
    ),
    v.description("The skill, as the host names it: its directory name, or plugin:skill for a plugin's."),
  ),
  description: defineKey(v.nullable(text), 'A note for people. It has no effect on matching.'),
  enabled: defineKey(flag, 'false disables the rule, also one of the same name from an earlier layer.'),
  priority: defineKey(
    v.pipe(v.number('expected a number'), v.finite('expected a finite number')),
    'Higher comes first. Default: 0.',
  ),
  group: defineKey(nonEmptyText, 'Of the rules in one group, only the best match is selected.'),
  message,
  external: defineKey(
    flag,
    'true if the skill is not on disk here (bundled, synced, --add-dir), so that it is selected anyway.',
  ),
  enforce: defineKey(
    flag,
    'true denies the first matching edit, command or tool call, once, so that the skill is loaded first.',
  ),
  preload: defineKey(
    flag,
    "true puts the skill's instructions into the context, instead of telling the model to load it.",
  ),
  trigger: defineKey(allowList(trigger), 'Conditions that must all hold. A list means alternatives.'),
  examples: defineKey(
    defineObject<NonNullable<RuleInput['examples']>>({
      fire: defineKey(allowList(example), 'Cases in which this skill must be selected.'),
      silent: defineKey(allowList(example), 'Cases in which this skill must not be selected.'),
    }),
    'Cases that `context-skills test` runs.',
  ),
});

export const ruleFileSchema: v.LazySchema<Schema<RuleFileInput>> = defineObject<RuleFileInput>({
  maxSkills: defineKey(
    v.pipe(v.number('expected a number'), v.integer('expected a whole number'), v.minValue(1, 'expected 1 or more')),
    'The maximum number of skills selected for one event. Default: 3.',
  ),
  notify: defineKey(flag, 'Show the user one line whenever a skill is selected. Default: true.'),
  auto: defineKey(flag, 'Also suggest skills that have no rule, from their own SKILL.md. Default: false.'),
  message,
  trustedProjects: defineKey(
    allowList(
      v.pipe(text, v.regex(/^(?:~?[\\/]|[A-Za-z]:[\\/])/, 'expected an absolute path, or one that starts with ~/')),
    ),
    'Personal rule file only: project roots whose `message`, `external`, `preload` and `notify: false` a personal installation honors.',
  ),
  skills: defineKey(allowList(rule), 'The rules, one for each skill.'),
});
