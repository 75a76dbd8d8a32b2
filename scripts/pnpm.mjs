// Runs the pinned pnpm through npx, so that a machine needs only Node and npm.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';

/** @type {{ packageManager: string }} */
const { packageManager } = JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8'));

const { status } = spawnSync('npx', ['--yes', '--prefer-offline', packageManager, ...process.argv.slice(2)], {
  // Standard input belongs to the command that follows: `npm start -- workflow run -`.
  stdio: ['ignore', 'inherit', 'inherit'],
  // `npm install -g` leaks its settings into scripts, and npx and pnpm would obey them.
  env: {
    ...process.env,
    TURBO_TELEMETRY_DISABLED: '1',
    npm_config_global: undefined,
    npm_config_prefix: undefined,
  },
});
process.exit(status ?? 1);
