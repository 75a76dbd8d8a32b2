import { cpSync } from 'node:fs';
import { resolve } from 'node:path';
import { defineConfig } from 'rolldown';

const LIBRARY = 'node_modules/@anthropic-ai/sandbox-runtime';

// The library travels inside the helper, without its 10 MB of programs for Windows and for seccomp, which are not used.
export default defineConfig({
  input: 'src/helper/main.ts',
  platform: 'node',
  plugins: [
    {
      name: 'library',
      resolveId: (id) =>
        /^\.\.\/utils\/(which|ripgrep)\.js$/.test(id) ? resolve('src/helper/stand-ins.ts') : null,
      writeBundle: () => {
        cpSync(
          `${LIBRARY}/vendor/java-proxy-agent/srt-proxy-agent.jar`,
          'dist/sandbox-helper/srt-proxy-agent.jar',
        );
        cpSync(`${LIBRARY}/LICENSE`, 'dist/sandbox-helper/LICENSE.sandbox-runtime');
      },
    },
  ],
  output: {
    file: 'dist/sandbox-helper/main.cjs',
    format: 'cjs',
    strict: true,
    codeSplitting: false,
    comments: { legal: true, annotation: false, jsdoc: false },
  },
});
