/** A shell prompt and its command: `$ ls`, `❯ ls`, `(venv) me@host:~$ ls`, `PS C:\> ls`. */
export const SHELL_PROMPT: RegExp =
  /^(?:\([\w.-]+\) )?(?:[$%❯➜] +[\w./~]|\[?[\w.-]+@[\w.-]+[: ].*[$#%] |(?:PS )?[A-Z]:\\[^>]*>|[~/][\w./~-]* ?[$%❯] |(?:ba|z)?sh-[\d.]+[$#] )/;

/** Fixed messages of git, make and package managers, which users also paste without the command. */
export const TOOL_MESSAGE: RegExp =
  /^(?:hint: |make(?:\[\d+\])?: |(?:ba|z)?sh: |Your branch (?:is|and) |Changes (?:not staged|to be committed)|Untracked files:|(?:nothing|no changes) (?:added )?to commit[ ,]|\(use "git |Please commit your changes|Automatic merge failed|CONFLICT \(|! \[(?:remote )?rejected|husky - |ELIFECYCLE )/;

/** Signs that a line next to terminal output is the user's own. Programs address "you", and rarely say "it" or "I". */
const USER_PROSE =
  /^(?:(?:can|could|would) (?:you|we)|why|what|how|any idea|ok(?:ay)?,|looks|lgtm|thanks|now|then|and|but|so|after|once|fix|help|i|let's|please(?!.* (?:your?|again|wait)\b))\b|^(?!(?:see|check|use|is|are) |\w+(?:ing|ed) )[a-z]+ (?:the|this|that|these|my|our|an?|everything)\b|\b(?:it|this|that|these|please|for me)[.!]?$|\?$|[ぁ-ん줘요](?<!ました|ません|ています)[。!]?$/i;

export function isUserProse(line: string): boolean {
  return USER_PROSE.test(line) || /^(?:\d+\.|#+) /.test(line);
}

/** Whether the line is a heading, a numbered step or a lead-in, which separates two pastes. */
export function isSeparatorLine(line: string): boolean {
  return /^(?:\d+\.|#+) |:$|^$/.test(line);
}
