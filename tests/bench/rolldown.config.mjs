import { readdirSync } from 'node:fs';
import { defineConfig } from 'rolldown';

const programs = readdirSync(new URL('src/programs', import.meta.url)).map((name) => `src/programs/${name}`);

// Node 20 cannot run TypeScript. The floors are bundled as the CLI is, so that both start alike.
export default defineConfig({
  cwd: import.meta.dirname,
  input: ['src/main.ts', ...programs, '@tasuki/workflow-sandbox/worker'],
  platform: 'node',
  // It finds its helper beside its own files.
  external: ['@tasuki/command-sandbox'],
  logLevel: 'warn',
  output: { dir: 'dist', cleanDir: true },
});
