export { type Rules, withSkillTriggers } from '../src/hosts/claude/sdk.ts';
