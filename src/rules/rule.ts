import type { Glob, PathProbe, Regex } from '../regex/types.ts';
import type { Keyword } from '../text/keyword.ts';

// Compiled rules are plain JSON, because they are cached. Absent keys keep that cache small.

export interface Rule {
  name: string;
  line: number;
  /** Alternatives. Empty when the rule is disabled. */
  triggers: Trigger[];
  priority: number;
  description?: string;
  group?: string;
  message?: string;
  external?: boolean;
  enforce?: boolean;
  preload?: boolean;
  examples?: Example[];
}

export interface Trigger {
  /** A hash of the rule's name and this trigger, by which the conversation state refers to it. */
  id: string;
  line: number;
  scope: 'typed' | 'all';
  required?: Keyword[];
  any?: Keyword[];
  none?: Keyword[];
  asks?: Keyword[];
  patterns?: Regex[];
  files?: Glob[];
  content?: Regex[];
  commands?: string[];
  tools?: Glob[];
  exists?: PathProbe[];
}

/** The input of a dry run or an example. */
export interface DryRunInput {
  prompt?: string;
  /** The model's message before `prompt`. */
  previousReply?: string;
  files: string[];
  /** The text that is in `files`, or is being written to them. */
  content?: string;
  command?: string;
  /** The name of the tool that the model calls. */
  tool?: string;
}

export interface Example extends DryRunInput {
  shouldFire: boolean;
  line: number;
}

export interface RuleOptions {
  maxSkills: number;
  notify: boolean;
  auto: boolean;
  message?: string;
  trustedProjects?: string | string[] | null;
}

export interface CompiledFile {
  options: Partial<RuleOptions>;
  rules: Rule[];
  problems: Problem[];
}

export interface Problem {
  line?: number;
  column?: number;
  /** The offending line. */
  excerpt?: string;
  message: string;
  fix?: string;
}

export type KeyPath = (string | number)[];

/** A problem whose location is still a key path. */
export interface ValidationIssue {
  path: KeyPath;
  message: string;
  fix?: string;
  /** Point at the key, not at its value. */
  atKey?: boolean;
  /** Reported, but the rule still loads. */
  isWarning?: boolean;
}

export function isEnabled(rule: Rule): boolean {
  return rule.triggers.length > 0;
}

/** Whether the trigger requires a keyword or a pattern in the prompt. */
export function hasTextCondition({ required, any, asks, patterns }: Trigger): boolean {
  return Boolean(required ?? any ?? asks ?? patterns);
}

/** Whether the trigger can fire on a tool call. */
export function hasToolCondition({ files, commands, tools }: Trigger): boolean {
  return Boolean(files ?? commands ?? tools);
}
