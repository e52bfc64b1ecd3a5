// Substring tests that avoid loading the parser for most tool calls.

/** False if `script` cannot run `command`, an item of a trigger's `commands`. */
export function mayRunCommand(script: string, command: string): boolean {
  // Options may be combined or reordered, and a program may have a version or an extension.
  const words = command.toLowerCase().split(/[ '"\\/]/);
  const lowercase = script.toLowerCase();
  return words.every((word) => word[0] === '-' || lowercase.includes(word.replace(/[\d.]*(?:\.exe|\.cmd)?$/, '')));
}

/** False if no path in `script` can contain `literal`. */
export function mayAccessFile(script: string, literal: string): boolean {
  return script.includes(literal);
}
