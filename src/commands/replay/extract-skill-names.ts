import { expandMessage, extractSkillNames } from '../../messages/model-text.ts';
import type { RuleSet } from '../../rules/load.ts';

/**
 * Returns a function that extracts the skill names from the hook's output.
 * A custom `message` is recognized only if the current rules still have the same text.
 */
export function createSkillNameExtractor({ rules, options }: RuleSet): (text: string) => string[] {
  const globalMessage = options.message?.includes('{name}') ? options.message : undefined;
  const customMessages = rules.flatMap(({ name, message = globalMessage }) =>
    message ? [{ name, message: expandMessage(message, name) }] : [],
  );
  return (text) => [
    ...extractSkillNames(text),
    ...customMessages.filter(({ message }) => containsMessage(text, message)).map(({ name }) => name),
  ];
}

/** Whitespace or the end of `text` must follow `message`, so that "Use git" does not match "Use git-workflow". */
function containsMessage(text: string, message: string): boolean {
  const [, ...suffixes] = text.split(message);
  return suffixes.some((suffix) => /^(\s|$)/.test(suffix));
}
