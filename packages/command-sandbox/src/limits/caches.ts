import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ifPossible, placeOf, type User } from './user.ts';

/** Cargo keeps its locks beside its programs and its config, which stay read-only. */
const CARGO_LOCKS = ['.package-cache', '.package-cache-mutate'];
/** Of programs that a project installs for itself, so that the PATH does not show them. */
const IF_THERE =
  'node-gyp ms-playwright Cypress puppeteer prisma typescript golangci-lint staticcheck sccache ccache';

/** The package caches that exist. */
export function findCaches(user: User): string[] {
  const others = IF_THERE.split(' ').map((name) => join(cacheOf(user), name));
  return [...Object.values(cachesByProgram(user)).flat(), ...cargoLocks(user), ...others].filter((path) =>
    existsSync(path),
  );
}

/** A command cannot make its cache in a read-only home, so those of the installed tools are made for it. */
export function makeCaches(user: User): void {
  for (const [programs, folders] of Object.entries(cachesByProgram(user))) {
    if (!programs.split(' ').some((name) => user.findProgram(name) ?? existsSync(join(user.checkout, name))))
      continue;
    for (const folder of folders) ifPossible(() => mkdirSync(folder, { recursive: true }));
  }
  for (const lock of cargoLocks(user)) ifPossible(() => writeFileSync(lock, '', { flag: 'wx' }));
}

export function pnpmStoreOf(user: User): string {
  const { pnpm_config_store_dir: own, npm_config_store_dir: older, PNPM_HOME } = user.env;
  return own || older || join(PNPM_HOME || join(dataOf(user), 'pnpm'), 'store');
}

function dataOf(user: User): string {
  return placeOf(user, 'XDG_DATA_HOME', process.platform === 'darwin' ? 'Library' : '.local/share');
}

function cargoLocks(user: User): string[] {
  return CARGO_LOCKS.map((name) => join(placeOf(user, 'CARGO_HOME', '.cargo'), name));
}

function cacheOf(user: User): string {
  return placeOf(user, 'XDG_CACHE_HOME', process.platform === 'darwin' ? 'Library/Caches' : '.cache');
}

function cachesByProgram(user: User): Record<string, string[]> {
  const { env, home } = user;
  const [cache, cargo] = [cacheOf(user), placeOf(user, 'CARGO_HOME', '.cargo')];
  const cached = (variable: string, name: string): string => env[variable] || join(cache, name);
  const [goPath = ''] = placeOf(user, 'GOPATH', 'go').split(':');
  const gradle = placeOf(user, 'GRADLE_USER_HOME', '.gradle');
  return {
    npm: [placeOf(user, 'NPM_CONFIG_CACHE', '.npm')],
    'pnpm pnpm-lock.yaml': [pnpmStoreOf(user), join(cache, 'pnpm')],
    yarn: [cached('YARN_CACHE_FOLDER', 'yarn'), join(home, '.yarn/berry')],
    'pnpm yarn': [env.COREPACK_HOME || join(env.XDG_CACHE_HOME || join(home, '.cache'), 'node/corepack')],
    bun: [placeOf(user, 'BUN_INSTALL_CACHE_DIR', '.bun/install/cache')],
    deno: [cached('DENO_DIR', 'deno')],
    'pip pip3 python3': [cached('PIP_CACHE_DIR', 'pip')],
    uv: [env.UV_CACHE_DIR || join(env.XDG_CACHE_HOME || join(home, '.cache'), 'uv')],
    poetry: [cached('POETRY_CACHE_DIR', 'pypoetry')],
    'pre-commit': [cached('PRE_COMMIT_HOME', 'pre-commit')],
    cargo: [join(cargo, 'registry'), join(cargo, 'git')],
    go: [cached('GOCACHE', 'go-build'), env.GOMODCACHE || join(goPath, 'pkg/mod'), join(goPath, 'pkg/sumdb')],
    'mvn mvnw': [join(home, '.m2/repository'), join(home, '.m2/wrapper')],
    'gradle gradlew': [
      'caches',
      'wrapper',
      'daemon',
      'native',
      'jdks',
      'workers',
      'notifications',
      '.tmp',
    ].map((name) => join(gradle, name)),
    dotnet: [placeOf(user, 'NUGET_PACKAGES', '.nuget/packages'), join(dataOf(user), 'NuGet')],
    composer: [cached('COMPOSER_CACHE_DIR', 'composer')],
    bundle: [join(home, '.bundle/cache')],
  };
}
