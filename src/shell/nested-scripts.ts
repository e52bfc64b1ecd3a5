import { getProgramName, isListed, isOption } from './words.ts';

export interface Script {
  text: string;
  dialect: 'posix' | 'powershell';
}

/** The script that `words` passes to a shell, as an argument or on `stdin`. */
export function findNestedScript(words: string[], stdin: string | undefined): Script | undefined {
  const program = getProgramName(words[0] ?? '');
  const args = words.slice(1);
  if (program === 'eval') return { text: args.join(' '), dialect: 'posix' };
  if (isListed(program, 'invoke-expression iex')) return { text: args.join(' '), dialect: 'powershell' };
  if (isListed(program, 'pwsh powershell cmd')) {
    const index = args.findIndex((word) => /^(?:-c|-command|\/\/?[ck])$/i.test(word));
    return index < 0 ? undefined : { text: args.slice(index + 1).join(' '), dialect: 'powershell' };
  }
  if (!isListed(program, 'sh bash zsh dash ksh fish')) return undefined;
  const index = args.findIndex((word) => /^-[a-z]*c[a-z]*$/.test(word));
  const text = index < 0 ? args.every(isOption) && stdin : args.slice(index + 1).find((word) => !isOption(word));
  return text ? { text, dialect: 'posix' } : undefined;
}
