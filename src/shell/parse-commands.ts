import { forEachChild, parse, type SyntaxNode } from 'unbash';

/** The words of each simple command in a POSIX script, without quotes. Variables are not expanded. */
export function parseCommands(script: string): string[][] {
  const commands: string[][] = [];
  function visitNode(node: SyntaxNode): void {
    if (node.type === 'Command' && node.name) {
      commands.push([node.name, ...node.args].map((word) => (word.type === 'Word' ? word.value : word.text)));
    }
    forEachChild(node, visitNode);
  }
  visitNode(parse(script));
  return commands;
}
