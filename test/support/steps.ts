// Tool calls for the scripted API.

export const createSkillStep = (skill) => ({ tool: 'Skill', input: { skill } });
export const createBashStep = (command) => ({ tool: 'Bash', input: { command } });
export const createReadStep = (file_path) => ({ tool: 'Read', input: { file_path } });
export const createWriteStep = (file_path, content = 'a') => ({ tool: 'Write', input: { file_path, content } });

export function createAgentStep(prompt) {
  const input = { description: prompt, prompt, subagent_type: 'general-purpose', run_in_background: false };
  return { tool: 'Agent', input };
}
