// @ts-check
// Asks Claude one thing in this example project, through the Agent SDK. Usage: node agent.mjs [PROMPT]
import { query } from '@anthropic-ai/claude-agent-sdk';
import { withSkillTriggers } from 'context-skills/sdk';

const prompt = process.argv[2] ?? 'Can you review agent.mjs?';
const options = withSkillTriggers({
  cwd: import.meta.dirname,
  settingSources: ['project'],
  allowedTools: ['Skill', 'Read'],
});

for await (const message of query({ prompt, options })) {
  if (message.type === 'system' && message.subtype === 'informational') console.log(message.content);
  if (message.type === 'result' && message.subtype === 'success') console.log(message.result);
}
