// Usage: npm run bench [-- SECTION [FILTER]]. FILTER selects the cases whose label contains it.
import { cpus } from 'node:os';
import { measureCommands } from './commands.ts';
import { measureFeatures } from './features.ts';
import { measureAuto, measureHook } from './hook.ts';
import { measureReplay } from './replay.ts';
import { measureRequests } from './requests.ts';
import { measureSizes } from './sizes.ts';
import { runSoakTest } from './soak.ts';
import { measureModes, measureTargets } from './turns.ts';

const SECTIONS: Record<string, (filter?: string) => Promise<void>> = {
  targets: measureTargets,
  requests: measureRequests,
  modes: measureModes,
  hook: measureHook,
  features: measureFeatures,
  auto: measureAuto,
  sizes: measureSizes,
  commands: measureCommands,
  soak: runSoakTest,
  replay: measureReplay,
};

const [sectionName, filter] = process.argv.slice(2);
if (sectionName && !(sectionName in SECTIONS)) {
  throw new Error(`unknown section "${sectionName}"; expected one of ${Object.keys(SECTIONS).join(', ')}`);
}

console.log(
  `Node ${process.version}, ${cpus().length} cores of ${cpus()[0]?.model}. Medians, with quartiles in parentheses.`,
);
for (const [name, runSection] of Object.entries(SECTIONS))
  if (!sectionName || sectionName === name) await runSection(filter);
