import { runClaudeHook } from '../src/hosts/claude/command-hook.ts';
import { enableDebugFile } from '../src/platform/node/debug-file.ts';

enableDebugFile(process.env.CONTEXT_SKILLS_DEBUG);
// Claude Code passes no arguments. Every other host passes `--host NAME SCOPE`.
const [flag, hostName = '', scope] = process.argv.slice(2);
if (flag === '--host') void import('../src/hosts/run-named-hook.ts').then((hook) => hook.runNamedHook(hostName, scope));
else void runClaudeHook();
