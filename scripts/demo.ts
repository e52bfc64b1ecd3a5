// Installs the hook in a scratch copy of the example project, and types two prompts into the real Claude Code.
// A scripted API on loopback stands in for the model, so it needs no key.
import { cpSync } from 'node:fs';
import { spawnClaude } from '../test/support/claude.ts';
import { createStandaloneSandbox } from '../test/support/sandbox.ts';

const sandbox = createStandaloneSandbox();
cpSync('config/example', sandbox.project, { recursive: true });
for (const args of [['init'], ['match', 'Fix the typo and commit it']]) {
  console.log(
    `$ context-skills ${args.map((arg) => (arg.includes(' ') ? `"${arg}"` : arg)).join(' ')}\n${sandbox.runCli(args).stdout}`,
  );
}

console.log('In Claude Code:');
const claude = await spawnClaude(sandbox);
for (const prompt of ['Gitでプルリクまでよろしく！', 'What was in the last commit?']) {
  const added = /UserPromptSubmit hook additional context: (.*)/.exec((await claude.sendPrompt(prompt)).sent)?.[1];
  console.log(`> ${prompt}\n  added to the request: ${added ?? 'nothing'}`);
}
await claude.end();
sandbox.remove();
