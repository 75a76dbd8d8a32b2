import { cpSync, rmSync } from 'node:fs';
import { defineConfig, type Plugin } from 'rolldown';

/** The runner looks for its bundled workflows beside the folder that its code is in. */
const bundledWorkflows: Plugin = {
  name: 'bundled-workflows',
  writeBundle: () => {
    rmSync('workflows', { recursive: true, force: true });
    cpSync('node_modules/@tasuki/workflow-runner/workflows', 'workflows', { recursive: true });
  },
};

/** `tasuki ui` looks for the page beside its code. The files are copied: no code of the page is imported. */
const builtPage: Plugin = {
  name: 'built-page',
  writeBundle: () => cpSync('../dashboard/dist', 'dist/page', { recursive: true }),
};

export default defineConfig({
  input: { main: 'src/main.ts', 'sandbox-worker': '@tasuki/workflow-sandbox/worker' },
  platform: 'node',
  // It loads its WebAssembly files from its own package.
  external: [/^quickjs-wasi/],
  plugins: [builtPage, bundledWorkflows],
  output: { dir: 'dist', cleanDir: true },
});
