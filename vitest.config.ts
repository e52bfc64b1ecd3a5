import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  define: { BUILD_ID: '"test"' },
  test: {
    testTimeout: 30_000,
    hookTimeout: 30_000,
    // Workers often wait for a child process, so there are more workers than cores.
    maxWorkers: availableParallelism() + 1,
    isolate: false,
    // Node loads the bundles directly, because Vite takes about a second to transform each.
    server: { deps: { external: [/\/dist\//] } },
    // test/hosts has its own configuration, because it needs the packages that `npm run test:hosts` installs.
    projects: ['unit', 'integration', 'e2e'].map((name) => ({
      extends: true,
      test: { name, include: [`test/${name}/**/*.test.ts`] },
    })),
  },
});
