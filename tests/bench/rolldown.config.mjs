import { defineConfig } from 'rolldown';

// Node 20 cannot run TypeScript. The baseline is bundled as the CLI is, so that both start alike.
export default defineConfig({
  cwd: import.meta.dirname,
  input: ['src/main.ts', 'src/programs/bare-sdk.ts', 'src/programs/report-memory.ts'],
  platform: 'node',
  logLevel: 'warn',
  output: { dir: 'dist', cleanDir: true },
});
