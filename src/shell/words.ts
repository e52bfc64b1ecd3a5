/** Stands for the value of a variable or a command substitution that is not known. */
export const UNKNOWN_VALUE = '\ufffd';

/** The name of the program at `path`, without its directory, executable extension and version. */
export function getProgramName(path: string): string {
  const name = path.replace(/(?<=.)@[\w.^~-]+$/, '').replace(/^.*[\\/]/s, '');
  const isCaseInsensitive = /\.(?:exe|cmd|bat)$/i.test(name) || /^[A-Z][a-z]+-[A-Z]/.test(name);
  return (isCaseInsensitive ? name.toLowerCase() : name)
    .replace(/\.(?:exe|cmd|bat)$/, '')
    .replace(/^(python|pip)[\d.]+$/, '$1');
}

export function isOption(word: string): boolean {
  return word.length > 1 && word[0] === '-';
}

/** Whether `word` is in `list`, whose items are separated by spaces. */
export function isListed(word: string, list = ''): boolean {
  return ` ${list} `.includes(` ${word} `) && word !== '' && !word.includes(' ');
}

interface ParsedArguments {
  operands: string[];
  /** The value of an option without one is the empty string. */
  options: Map<string, string>;
}

/** `valueOptions` lists the options that take the next word as their value. */
export function parseArguments(args: string[], valueOptions?: string): ParsedArguments {
  const result: ParsedArguments = { operands: [], options: new Map() };
  for (let index = 0; index < args.length; index++) {
    const word = args[index] ?? '';
    if (word === '--') return { ...result, operands: result.operands.concat(args.slice(index + 1)) };
    if (!isOption(word)) {
      result.operands.push(word);
    } else if (isListed(word, valueOptions)) {
      result.options.set(word, args[++index] ?? '');
    } else {
      const [name = word, ...valueParts] = word.split('=');
      result.options.set(name, valueParts.join('='));
    }
  }
  return result;
}
