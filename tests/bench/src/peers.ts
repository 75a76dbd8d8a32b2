import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fromBundle } from './measure.ts';

const PEERS = {
  'claude-code': ['@anthropic-ai/claude-code@2.1.358'],
  langgraph: [
    '@langchain/core@1.5.1',
    '@langchain/langgraph@1.7.5',
    '@langchain/langgraph-checkpoint-sqlite@1.0.4',
    // Version 13 needs Node 22.
    'better-sqlite3@12.11.1',
  ],
};

/** Installs a peer from npm, apart from the workspace, unless that was done before. Gives its folder. */
export function installPeer(name: keyof typeof PEERS): string {
  const folder = fromBundle(`../../../node_modules/.cache/bench-peers/${name}`);
  const receipt = join(folder, 'installed');
  // A native module is built for one version of Node.
  const wanted = [...PEERS[name], `abi@${process.versions.modules}`].join(' ');
  if (existsSync(receipt) && readFileSync(receipt, 'utf8') === wanted) return folder;

  console.error(`Installing ${PEERS[name].join(', ')}`);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  execFileSync(
    'npm',
    ['install', '--prefix', folder, '--no-audit', '--no-fund', '--save-exact', ...PEERS[name]],
    {
      stdio: ['ignore', process.stderr, process.stderr],
    },
  );
  writeFileSync(receipt, wanted);
  return folder;
}
