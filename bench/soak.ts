import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { stringify } from 'yaml';
import { loadPlugin } from '../test/support/plugin-host.ts';
import { createStandaloneSandbox } from '../test/support/sandbox.ts';
import { createRules, PROMPTS, writeSkills } from './inputs.ts';
import { printTable } from './measure.ts';

/** The built plugin's heap over 10,000 prompts. It runs under Node, where no host shares its heap. */
export async function runSoakTest(): Promise<void> {
  setFlagsFromString('--expose-gc');
  const collectGarbage: () => void = runInNewContext('gc');
  const sandbox = createStandaloneSandbox();
  sandbox.writeRules(stringify({ skills: createRules(50) }));
  writeSkills(sandbox, 50);
  const plugin = await loadPlugin(sandbox);
  const prompts = [...PROMPTS.english, ...PROMPTS.japanese, ...PROMPTS.silent];
  const rows: string[][] = [];
  for (let count = 1; count <= 10_000; count++) {
    // The first half is one conversation; after that, each lasts ten prompts.
    if (count > 5000 && count % 10 === 0) plugin.clearConversation();
    await plugin.submitPrompt(`${prompts[count % prompts.length]}\n(item${count} in src/${count}.ts)`);
    plugin.logLines.length = 0;
    if (count !== 1000 && count % 2500 !== 0) continue;
    collectGarbage();
    rows.push([`${count}`, (process.memoryUsage().heapUsed / 1e6).toFixed(1)]);
  }
  printTable("The plugin's memory", ['Prompts', 'Heap, MB'], rows);
  sandbox.remove();
}
