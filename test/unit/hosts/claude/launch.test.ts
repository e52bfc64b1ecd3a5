import { expect, test } from 'vitest';
import { createClaudeLaunch } from '../../../../src/hosts/claude/launch.ts';

test.each([
  [{ HOME: '/home/me/' }, '/home/me/.claude'],
  [{ HOME: '/' }, '/.claude'],
  [{ USERPROFILE: 'h:\\' }, 'H:/.claude'],
  [{ USERPROFILE: '\\\\nas\\homes\\me' }, '//nas/homes/me/.claude'],
  [{ HOME: '/home/me', CLAUDE_CONFIG_DIR: '../config/' }, '/srv/config'],
  [{}, undefined],
])('the config directory for %j is %s', (env, expected) => {
  expect(createClaudeLaunch('/srv/shop', env).configDirectory).toBe(expected);
});
