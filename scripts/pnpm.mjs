// Runs the pinned pnpm through npx, so that a machine needs only Node and npm.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';

/** @type {{ packageManager: string }} */
const { packageManager } = JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8'));

const { status } = spawnSync('npx', ['--yes', '--prefer-offline', packageManager, ...process.argv.slice(2)], {
  // Standard input belongs to the command that follows: `npm start -- workflow run -`.
  stdio: ['ignore', 'inherit', 'inherit'],
  env: { ...process.env, TURBO_TELEMETRY_DISABLED: '1' },
});
process.exit(status ?? 1);
