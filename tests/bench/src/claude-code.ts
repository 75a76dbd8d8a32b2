import { execFile, spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { fromBundle, type Cost } from './measure.ts';

const LOOPBACK_ONLY = [
  'unshare',
  '--map-root-user',
  '--net',
  'sh',
  '-c',
  'ip link set lo up && exec "$@"',
  'sh',
];

/** Runs the fan-out in Claude Code's Workflow tool, cut off from the network where that can be done. */
export async function measureClaudeCode(installed: string, calls: number, home: string): Promise<Cost> {
  const canIsolate = spawnSync('env', [...LOOPBACK_ONLY, 'true']).status === 0;
  if (!canIsolate) {
    console.error(
      'No network namespace can be made here, so only its own settings keep Claude Code off the network.',
    );
  }
  const claude = join(installed, 'node_modules/.bin/claude');
  const driver = [process.execPath, fromBundle('drive-claude-code.js'), claude, `${calls}`, home];
  const { stdout } = await promisify(execFile)('env', [...(canIsolate ? LOOPBACK_ONLY : []), ...driver]);
  return JSON.parse(stdout) as Cost;
}
