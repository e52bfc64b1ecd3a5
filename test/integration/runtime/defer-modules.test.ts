import { expect, test } from 'vitest';
import { packHook } from '../../../scripts/pack-hook.ts';
import { createSandbox } from '../../support/index.ts';

test('a deferred module loads synchronously on the first call, and shares its imports with the main chunk', async () => {
  const sandbox = createSandbox();
  sandbox.write('log.ts', 'export const log = [];');
  const deferredPath = sandbox.write(
    'deferred.ts',
    "import { log } from './log.ts'; log.push('load'); export const double = (value) => value * 2;",
  );
  const entryPath = sandbox.write(
    'main.ts',
    `import { double } from './deferred.ts';
    import { log } from './log.ts';
    log.push('start');
    log.push(double(1), double(2));
    console.log(log.join());`,
  );
  const { code } = await packHook(entryPath, { 'deferred:sample': [deferredPath] });
  expect(sandbox.run(process.execPath, [sandbox.write('packed.cjs', code)]).stdout).toBe('start,load,2,4\n');
});
