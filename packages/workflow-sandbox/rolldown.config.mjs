import { build, defineConfig } from 'rolldown';

// The code that runs inside QuickJS travels in the worker as a string, so the worker is a single file.
const guest = await build({
  input: 'src/guest/main.ts',
  write: false,
  output: { format: 'iife', name: 'guest', strict: true, minify: true },
});

export default defineConfig({
  input: 'src/worker/main.ts',
  platform: 'node',
  transform: { define: { GUEST_SOURCE: JSON.stringify(guest.output[0].code) } },
  output: { file: 'dist/sandbox-worker.js' },
});
