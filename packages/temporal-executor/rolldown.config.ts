import { cpSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { bundleWorkflowCode, DefaultLogger } from '@temporalio/worker';
import { defineConfig, type Plugin } from 'rolldown';

/** Left to the worker, this would cost every start some seconds. */
const temporalWorkflows: Plugin = {
  name: 'temporal-workflows',
  writeBundle: async () => {
    const logger = new DefaultLogger('WARN');
    const { code } = await bundleWorkflowCode({ workflowsPath: resolve('src/workflows.ts'), logger });
    writeFileSync('dist/workflows.bundle.cjs', code);
  },
};

/** A program of its own, which is bundled already, with the files that it needs beside it. */
const sandboxHelper: Plugin = {
  name: 'sandbox-helper',
  writeBundle: () =>
    cpSync('node_modules/@tasuki/command-sandbox/dist/sandbox-helper', 'dist/sandbox-helper', {
      recursive: true,
    }),
};

// Tasuki's own packages are bundled in, so that this one installs alone beside the bundled command.
export default defineConfig({
  input: 'src/index.ts',
  platform: 'node',
  external: [/^@temporalio\//],
  plugins: [temporalWorkflows, sandboxHelper],
  output: { dir: 'dist', cleanDir: true },
});
