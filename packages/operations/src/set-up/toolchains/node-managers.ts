import { shellWord } from '@tasuki/run-system';
import { valueAt, type Folder } from './folder.ts';

export interface NodeManager {
  name: 'npm' | 'pnpm' | 'yarn' | 'bun';
  locks: string[];
  install: { locked: string; unlocked: string };
  /** What else decides what is installed. */
  settings: string[];
  /** Runs `test` in each member of a workspace that has such a script, and not at the top. */
  testMembers?: string;
  /** Runs shell text with the installed programs on the PATH. */
  exec: (text: string) => string;
}

const NPM: NodeManager = {
  name: 'npm',
  locks: ['package-lock.json', 'npm-shrinkwrap.json'],
  install: { locked: 'npm ci', unlocked: 'npm install --no-package-lock' },
  settings: [],
  testMembers: 'npm test --workspaces --if-present',
  exec: (text) => `npm exec -c ${shellWord(text)}`,
};
const PNPM: NodeManager = {
  name: 'pnpm',
  locks: ['pnpm-lock.yaml'],
  install: { locked: 'pnpm install --frozen-lockfile', unlocked: 'pnpm install --no-lockfile' },
  settings: ['pnpm-workspace.yaml', '.pnpmfile.*'],
  testMembers: 'pnpm --recursive --no-bail run test',
  exec: (text) => `pnpm exec sh -c ${shellWord(text)}`,
};
/** Its own `workspaces run` fails at a member without the script, and npm can run what it has installed. */
const YARN_1: NodeManager = {
  ...NPM,
  name: 'yarn',
  locks: ['yarn.lock'],
  install: { locked: 'yarn install --frozen-lockfile', unlocked: 'yarn install --no-lockfile' },
  settings: ['.yarnrc'],
};
const YARN_BERRY: NodeManager = {
  name: 'yarn',
  locks: ['yarn.lock'],
  install: { locked: 'yarn install --immutable', unlocked: 'yarn install --no-immutable' },
  settings: ['.yarnrc.yml', '.yarn/patches', '.yarn/plugins', '.yarn/releases'],
  testMembers: 'yarn workspaces foreach --all --exclude . run test',
  exec: (text) => `yarn exec ${shellWord(text)}`,
};
const BUN: NodeManager = {
  name: 'bun',
  locks: ['bun.lock', 'bun.lockb'],
  install: { locked: 'bun install --frozen-lockfile', unlocked: 'bun install --no-save' },
  settings: ['bunfig.toml'],
  testMembers: `bun run --filter '*' test`,
  exec: (text) => `bun run sh -c ${shellWord(text)}`,
};

/** `packageManager` is believed before a lock file, which may be left over from another. */
export function managerOf(folder: Folder, manifest: unknown): NodeManager {
  const [, name, major] = /^(\w+)@(\d*)/.exec(String(valueAt(manifest, 'packageManager'))) ?? [];
  const managers = [PNPM, yarnOf(folder, name === 'yarn' ? major : undefined), BUN, NPM];
  return (
    managers.find((manager) => manager.name === name) ??
    managers.find(({ locks }) => folder.has(...locks)) ??
    managers.find(({ settings }) => folder.has(...settings)) ??
    NPM
  );
}

function yarnOf(folder: Folder, major: string | undefined): NodeManager {
  const lockVersion = /^__metadata:\n +version: (\d+)/m.exec(folder.read('yarn.lock'))?.[1];
  if (major ? major === '1' : !lockVersion && !folder.has('.yarnrc.yml')) return YARN_1;
  // Before version 4, whose lock files start at 8, `foreach` was a plugin.
  const hasForeach = major ? Number(major) >= 4 : Number(lockVersion) >= 8;
  return hasForeach ? YARN_BERRY : { ...YARN_BERRY, testMembers: undefined };
}
