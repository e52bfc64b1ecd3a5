/** The sorted names in the skill listing that the real Claude Code recorded in its transcript. */
export function readHostListing(sandbox) {
  const transcript = sandbox.run('sh', ['-c', 'cat "$CLAUDE_CONFIG_DIR"/projects/*/*.jsonl']).stdout.trim().split('\n');
  const attachments = transcript.map((line) => JSON.parse(line).attachment);
  return attachments.find((attachment) => attachment?.type === 'skill_listing').names.sort();
}
