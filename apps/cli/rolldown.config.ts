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

/** A program of its own, which is bundled already, with the files that it needs beside it. */
const sandboxHelper: Plugin = {
  name: 'sandbox-helper',
  writeBundle: () =>
    cpSync('node_modules/@tasuki/command-sandbox/dist/sandbox-helper', 'dist/sandbox-helper', {
      recursive: true,
    }),
};

/** Node loads CommonJS faster than ES modules, and the package around `dist` says that its files are the latter. */
const commonJsMark: Plugin = {
  name: 'commonjs-mark',
  generateBundle() {
    this.emitFile({ type: 'asset', fileName: 'package.json', source: '{ "type": "commonjs" }\n' });
  },
};

export default defineConfig({
  input: { main: 'src/main.ts', 'sandbox-worker': '@tasuki/workflow-sandbox/worker' },
  platform: 'node',
  plugins: [builtPage, bundledWorkflows, sandboxHelper, commonJsMark],
  output: {
    dir: 'dist',
    cleanDir: true,
    format: 'cjs',
    strict: true,
    comments: { legal: true, annotation: false, jsdoc: false },
  },
});
