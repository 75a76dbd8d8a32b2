import { spawnSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { cleanEnvironment, cliPath, tempFolder } from '@tasuki/test-kit';
import { expect, test } from 'vitest';

/** Runs `tasuki worker` from a copy of the bundle, which has only these files beside it. */
function workerBeside(files: Record<string, string>) {
  const cwd = tempFolder(files);
  for (const folder of ['bin', 'dist']) {
    cpSync(join(cliPath, '../..', folder), join(cwd, folder), { recursive: true });
  }
  const options = { cwd, env: cleanEnvironment(), encoding: 'utf8' } as const;
  return spawnSync(process.execPath, ['bin/tasuki.js', 'worker', '--queue', 'shop'], options);
}

test('the CommonJS bundle loads the optional package as an ES module', () => {
  const { status, stdout, stderr } = workerBeside({
    // require() could neither find nor run this one.
    'node_modules/@tasuki/temporal-executor/package.json': '{"exports":{"import":"./index.mjs"}}',
    'node_modules/@tasuki/temporal-executor/index.mjs':
      'await 0; export const runWorker = ({ placement }) => console.log(placement.queue);',
  });
  expect({ status, stdout, stderr }).toEqual({ status: 0, stdout: 'shop\n', stderr: '' });
});

test('without the optional package, the error says how to install it', () => {
  const { status, stderr } = workerBeside({});
  expect(status).toBe(1);
  expect(stderr).toContain('npm run setup:temporal');
});
