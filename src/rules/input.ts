/** The rule file before compilation. Wherever a list is allowed, so is one value. */
export interface RuleFileInput {
  maxSkills?: number;
  notify?: boolean;
  auto?: boolean;
  message?: string;
  trustedProjects?: Many<string>;
  skills?: Many<RuleInput>;
}

export interface RuleInput {
  name: string;
  description?: string | null;
  enabled?: boolean;
  priority?: number;
  group?: string;
  message?: string;
  external?: boolean;
  enforce?: boolean;
  preload?: boolean;
  trigger?: Many<TriggerInput>;
  examples?: { fire?: Many<ExampleInput>; silent?: Many<ExampleInput> };
}

export interface TriggerInput {
  required?: Many<string | number>;
  any?: Many<string | number>;
  none?: Many<string | number>;
  asks?: Many<string | number>;
  patterns?: Many<string>;
  files?: Many<string>;
  content?: Many<string>;
  commands?: Many<string>;
  tools?: Many<string>;
  exists?: Many<string>;
  scope?: 'typed' | 'all';
}

export type ExampleInput =
  | string
  | {
      prompt?: string;
      previousReply?: string;
      files?: Many<string>;
      content?: string;
      command?: string;
      tool?: string;
    };

type Many<T> = T | T[] | null;
