import { defineConfig } from 'vitest/config';

export default defineConfig({
  ssr: { resolve: { conditions: ['@tasuki/source'] } },
  test: {
    // Tests start real processes, and a loaded machine must not fail them.
    testTimeout: 60_000,
    hookTimeout: 60_000,
    maxWorkers: '100%',
    projects: [
      {
        extends: true,
        test: {
          name: 'main',
          provide: { crashStride: 41 },
          include: ['{packages,tests}/**/*.test.ts'],
          exclude: [
            '**/node_modules/**',
            'tests/real-agents/**',
            'tests/probes/**',
            'tests/install/**',
            'tests/browser/**',
            'tests/specdojo/**',
          ],
        },
      },
      {
        extends: true,
        test: {
          name: 'crash',
          include: ['tests/crash/*.test.ts'],
          provide: { crashStride: Number(process.env.CRASH_STRIDE ?? 1) },
        },
      },
      { extends: true, test: { name: 'real-agents', include: ['tests/real-agents/*.test.ts'] } },
      { extends: true, test: { name: 'specdojo', include: ['tests/specdojo/*.test.ts'] } },
      {
        extends: true,
        test: { name: 'browser', include: ['tests/browser/*.test.ts'], testTimeout: 180_000 },
      },
      { extends: true, test: { name: 'install', include: ['tests/install/*.test.ts'] } },
      { extends: true, test: { name: 'probes', include: ['tests/probes/*.test.ts'] } },
    ],
  },
});
