// Installs and builds the workspace. Temporal's SDK is some 300 MB, so its package is left out until it is asked for.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, symlinkSync } from 'node:fs';

const OPTIONAL = '@tasuki/temporal-executor';
/** The command finds the package through this link, and later set-ups know by it that the package is wanted. */
const LINK = `node_modules/${OPTIONAL}`;

const withTemporal = process.argv.includes('--temporal') || existsSync(LINK);
const filter = withTemporal ? [] : [`--filter=!${OPTIONAL}`];

pnpm('install', '--frozen-lockfile', ...filter);
pnpm('run', 'build', ...filter);
if (withTemporal && !existsSync(LINK)) {
  mkdirSync('node_modules/@tasuki', { recursive: true });
  symlinkSync('../../packages/temporal-executor', LINK);
}

/** @param {string[]} args */
function pnpm(...args) {
  const { status } = spawnSync(process.execPath, ['scripts/pnpm.mjs', ...args], { stdio: 'inherit' });
  if (status !== 0) process.exit(status ?? 1);
}
