import { defineConfig } from 'vitest/config';
import rootConfig from '../../vitest.config.ts';

export default defineConfig({
  ...rootConfig,
  test: { ...rootConfig.test, projects: undefined, include: ['test/hosts/*.test.ts'], testTimeout: 120_000 },
});
