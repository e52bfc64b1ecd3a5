export { register } from '../src/hosts/claude/plugin/register.ts';
