import { stringify } from 'yaml';
import type { Setup } from '../test/support/claude.ts';
import { CHECKOUT, type Sandbox } from '../test/support/sandbox.ts';
import { createRules, getKeywords } from './inputs.ts';

/** One way to run rules in Claude Code. */
export interface Mode {
  label: string;
  install(sandbox: Sandbox, ruleCount: number): Setup | Promise<Setup>;
  /** The mode without a hook, whose time is subtracted. Undefined for such a mode itself. */
  baseline?: Mode;
}

const NO_HOOK: Mode = { label: 'No hook', install: () => ({}) };
const NO_SDK_HOOK: Mode = { label: 'No hook, SDK', install: () => ({ sdk: (options) => options }) };

export const PEER: Mode = { label: 'Peer', install: installPeer, baseline: NO_HOOK };
export const COMMAND_HOOK: Mode = createInitMode('Command hook');
export const PROMPTS_ONLY: Mode = createInitMode('Command hook with --prompts-only', '--prompts-only');
export const BUN_HOOK: Mode = createInitMode('Hook on Bun', '--runtime', 'bun');
export const PLUGIN: Mode = createInitMode('Plugin', '--in-process');
export const SDK: Mode = {
  label: 'SDK',
  install: async () => ({ sdk: (await import(`${CHECKOUT}dist/sdk.js`)).withSkillTriggers }),
  baseline: NO_SDK_HOOK,
};

function createInitMode(label: string, ...flags: string[]): Mode {
  function install(sandbox: Sandbox): Setup {
    const { exitCode, stderr } = sandbox.runCli(['init', ...flags]);
    if (exitCode !== 0) throw new Error(`${label}: init failed: ${stderr}`);
    return {};
  }
  return { label, install, baseline: NO_HOOK };
}

function installPeer(sandbox: Sandbox, ruleCount: number): Setup {
  const skills = createRules(ruleCount).map((rule, index) => ({ ...rule, trigger: { any: getKeywords(index) } }));
  sandbox.write('peer.yml', stringify({ skills }));
  sandbox.write('.claude/settings.json', {
    hooks: { UserPromptSubmit: [{ hooks: [{ type: 'command', command: 'bun', args: [`${CHECKOUT}bench/peer.ts`] }] }] },
  });
  return {};
}
