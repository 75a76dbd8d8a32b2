import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isJsonObject, type JsonValue } from '@tasuki/run-contracts';

/** How a project is tested, and what a fresh worktree needs first. */
export interface Toolchain {
  name: string;
  test: string;
  setup?: string;
}

interface Folder {
  has: (...names: string[]) => boolean;
  /** Empty if there is no such file. */
  read: (name: string) => string;
}

const NODE_MANAGERS = [
  { name: 'pnpm', locks: ['pnpm-lock.yaml'], setup: 'pnpm install --frozen-lockfile' },
  { name: 'yarn', locks: ['yarn.lock'], setup: 'yarn install --frozen-lockfile' },
  { name: 'bun', locks: ['bun.lock', 'bun.lockb'], setup: 'bun install --frozen-lockfile' },
  { name: 'npm', locks: ['package-lock.json', 'npm-shrinkwrap.json'], setup: 'npm ci' },
];

/** From the files at the project's top. Nothing is run. A Makefile counts only if nothing else does. */
export function findToolchains(root: string): Toolchain[] {
  const has = (...names: string[]): boolean => names.some((name) => existsSync(join(root, name)));
  const folder = { has, read: (name: string) => (has(name) ? readFileSync(join(root, name), 'utf8') : '') };
  const found = [
    node(folder),
    has('Cargo.toml') ? { name: 'cargo', test: 'cargo test' } : undefined,
    has('go.mod') ? { name: 'go', test: 'go test ./...' } : undefined,
    python(folder),
  ].filter((toolchain) => toolchain !== undefined);
  const makes = ['GNUmakefile', 'makefile', 'Makefile'].some((name) =>
    /^test\s*:(?!=)/m.test(folder.read(name)),
  );
  return found.length === 0 && makes ? [{ name: 'make', test: 'make test' }] : found;
}

function node({ has, read }: Folder): Toolchain | undefined {
  const { scripts, dependencies, devDependencies, workspaces } = manifestOf(read('package.json'));
  const script = isJsonObject(scripts) ? scripts.test : undefined;
  // `npm init` writes a test script that only fails.
  if (typeof script !== 'string' || script.includes('no test specified')) return undefined;
  const manager = NODE_MANAGERS.find(({ locks }) => has(...locks));
  if (manager) {
    const { name, setup } = manager;
    // `bun test` is Bun's own runner, not the script.
    return { name, setup, test: name === 'bun' ? 'bun run test' : `${name} test` };
  }
  const needsPackages = Object.keys(Object.assign({}, dependencies, devDependencies, workspaces)).length > 0;
  return {
    name: 'npm',
    test: 'npm test',
    setup: needsPackages ? 'npm install --no-package-lock' : undefined,
  };
}

function manifestOf(text: string): Record<string, JsonValue | undefined> {
  try {
    const manifest = JSON.parse(text) as JsonValue;
    return isJsonObject(manifest) ? manifest : {};
  } catch {
    return {};
  }
}

function python({ has, read }: Folder): Toolchain | undefined {
  const mentions = ['pyproject.toml', 'setup.cfg', 'tox.ini', 'requirements.txt', 'requirements-dev.txt'];
  const usesPytest =
    has('pytest.ini', 'conftest.py', 'tests/conftest.py') ||
    mentions.some((name) => /\bpytest\b/.test(read(name)));
  if (!usesPytest) return undefined;
  return { name: 'pytest', test: has('uv.lock') ? 'uv run pytest' : 'pytest' };
}
