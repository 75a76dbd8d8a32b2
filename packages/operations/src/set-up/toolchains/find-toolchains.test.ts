import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { cleanEnvironment, git, tempFolder, writeFiles } from '@tasuki/test-kit';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { configText, planConfig } from '../starter-config.ts';
import { findToolchains } from './find-toolchains.ts';

interface Config {
  checks?: Record<string, string>;
  checkConcurrency?: number;
  worktree?: { setup: string; inputs?: string[] };
}

/** As it is read back from the text. Files that begin with `#!` are executable. */
async function configOf(files: Record<string, string>, env = cleanEnvironment()): Promise<Config> {
  const top = tempFolder(files);
  git(top, 'init', '--quiet');
  for (const [path, text] of Object.entries(files))
    if (text.startsWith('#!')) chmodSync(join(top, path), 0o755);
  return parse(configText([], planConfig(await findToolchains(top, env)))) ?? {};
}

const PLACEHOLDER = 'echo "Error: no test specified" && exit 1';
const json = (scripts: string | object, more = {}) =>
  JSON.stringify({ scripts: typeof scripts === 'string' ? { test: scripts } : scripts, ...more });
const manifest = (scripts: string | object, more = {}) => ({ 'package.json': json(scripts, more) });
const empty = (...names: string[]): Record<string, string> =>
  Object.fromEntries(names.map((name) => [name, '']));
const workspace = (root: string, more = {}) => ({
  ...manifest(root, { workspaces: ['packages/*'], ...more }),
  'packages/a/package.json': json('vitest'),
  'packages/b/package.json': json({}),
});
const BERRY_LOCK = { 'yarn.lock': '__metadata:\n  version: 8\n' };
const PYTEST = '. .venv/bin/activate && python -m pytest';
const RAILS = 'RAILS_ENV=test bin/rails';

test.for<[string, Record<string, string>, string[]]>([
  ['a script', manifest('vitest'), ['npm test']],
  ['a manifest from Windows', { 'package.json': `\uFEFF${json('jest')}\r\n` }, ['npm test']],
  ['the placeholder', manifest(PLACEHOLDER), []],
  ['a script that only passes', manifest('echo no tests yet'), ['npm test']],
  ['a script that begins with echo', manifest('echo start && jest'), ['npm test']],
  ['a broken manifest', { 'package.json': '{ broken' }, []],
  ['a script under Bun', { ...manifest('vitest'), 'bun.lock': '' }, ['bun run test']],
  ['Bun’s own runner', { ...manifest({}), ...empty('bun.lock', 'a.test.ts') }, ['bun test']],
  [
    'a stray lock file',
    { ...manifest('x', { packageManager: 'yarn@1.22.0' }), 'pnpm-lock.yaml': '' },
    ['yarn test'],
  ],
  ['a watcher with a sibling', manifest({ test: 'jest --watch', 'test:ci': 'jest' }), ['npm run test:ci']],
  ['a watcher', manifest('jest --watchAll --ci'), [`npm exec -c 'jest --ci'`]],
  [
    'a watcher that is called',
    manifest({ test: 'npm run unit', unit: 'vitest watch' }),
    [`npm exec -c 'vitest run'`],
  ],
  [
    'a watcher by default',
    manifest({ pretest: 'tsc', test: 'ng test' }),
    [`npm run pretest && npm exec -c 'ng test --watch=false'`],
  ],
  ['a watcher that is off', manifest('react-scripts test --watchAll=false'), ['npm test']],
  [
    'suites without a test script',
    manifest({ 'test:unit': 'a', 'test:watch': 'b', 'test:e2e': 'c' }),
    ['npm run test:unit'],
  ],
  ['npm’s workspaces', workspace(PLACEHOLDER), ['npm test --workspaces --if-present']],
  ['a top with tests of its own', workspace('jest'), ['npm test', 'npm test --workspaces --if-present']],
  ['a top that runs its members', workspace('turbo run test'), ['npm test']],
  [
    'a member with the placeholder',
    { ...workspace(''), 'packages/b/package.json': json(PLACEHOLDER) },
    ['cd packages/a && npm test'],
  ],
  [
    'Yarn 4’s workspaces',
    { ...workspace(''), ...BERRY_LOCK },
    ['yarn workspaces foreach --all --exclude . run test'],
  ],
  ['Yarn 3’s workspaces', workspace('', { packageManager: 'yarn@3.8.0' }), ['cd packages/a && yarn test']],
  [
    'pnpm’s workspaces',
    { ...manifest({}), 'pnpm-workspace.yaml': 'packages: [libs/**]', 'libs/x/a/package.json': json('jest') },
    ['pnpm --recursive --no-bail run test'],
  ],
  [
    'Cargo’s workspaces',
    {
      'Cargo.toml': '[workspace]\nexclude = ["tool"]',
      ...empty('Cargo.lock', 'crates/a/Cargo.toml', 'tool/Cargo.toml'),
    },
    ['cargo test --workspace --no-fail-fast --locked', 'cd tool && cargo test --workspace --no-fail-fast'],
  ],
  [
    'Go’s modules',
    empty('go.mod', 'sdk/go.mod', 'sdk/a_test.go'),
    ['go test ./...', 'cd sdk && go test ./...'],
  ],
  [
    'Go’s workspaces',
    {
      'go.work': 'use (\n\t./a // one\n)\nuse "./b"\n',
      ...empty(...['a', 'b', 'c'].flatMap((m) => [`${m}/go.mod`, `${m}/a_test.go`])),
    },
    [`go list -m -f '"{{.Dir}}/..."' | xargs go test`, 'cd c && GOWORK=off go test ./...'],
  ],
  ['an ignored go.work', { '.gitignore': 'go.work', 'go.work': 'use .', 'go.mod': '' }, ['go test ./...']],
  ['pytest', { 'pyproject.toml': '[tool.pytest.ini_options]' }, [PYTEST]],
  ['a broken pyproject.toml', { 'pyproject.toml': '[', 'tests/test_a.py': '' }, [PYTEST]],
  ['Python without tests', { 'requirements.txt': 'flask' }, []],
  [
    'unittest',
    { 'tests/test_a.py': 'class A(TestCase): pass' },
    ['PYTHONPATH="$PWD:$PYTHONPATH" python3 -m unittest discover -s tests'],
  ],
  [
    'Django',
    { 'requirements.txt': 'django', ...empty('manage.py', 'shop/tests.py') },
    ['. .venv/bin/activate && python manage.py test --noinput'],
  ],
  [
    'uv’s workspaces',
    {
      'pyproject.toml': '[tool.uv.workspace]\nmembers = ["libs/*"]',
      ...empty('uv.lock', 'test_a.py', 'libs/a/pyproject.toml', 'libs/a/test_a.py'),
    },
    [`${PYTEST} --ignore=libs/a`, 'cd libs/a && . ../../.venv/bin/activate && python -m pytest'],
  ],
  [
    'Maven’s modules',
    { mvnw: '#!', ...empty('pom.xml', 'a/pom.xml', 'a/src/test/A.java') },
    ['./mvnw --batch-mode --fail-at-end verify'],
  ],
  [
    'a wrapper that is not executable',
    empty('settings.gradle.kts', 'gradlew'),
    ['bash gradlew --no-daemon --continue check'],
  ],
  [
    'Rails',
    { 'bin/rails': '#!', ...empty('Gemfile', 'db/schema.rb', 'test/system/a_test.rb') },
    [`${RAILS} db:test:prepare && ${RAILS} test`, `${RAILS} db:test:prepare && ${RAILS} test:system`],
  ],
  ['a gem', { Gemfile: 'gem "rspec"', ...empty('spec/a_spec.rb', 'Rakefile') }, ['bundle exec rspec']],
  ['Make', { Makefile: 'all:\ntest: all\n' }, ['make test']],
  ['Make’s check', { Makefile: '.PHONY: test\nlint check: all\n' }, ['make check']],
  ['a variable of Make', { Makefile: 'test := 1\n' }, []],
  [
    'Make as a shorthand',
    { 'go.mod': '', Makefile: 'GO = go\ntest:\n\t$(GO) test ./...\n' },
    ['go test ./...'],
  ],
  [
    'Make with tests of its own',
    { 'go.mod': '', Makefile: 'test:\n\t./t/run.sh\n' },
    ['go test ./...', 'make test'],
  ],
  [
    'examples and fixtures',
    { 'examples/a/package.json': json('jest'), ...empty('test/fixtures/Cargo.toml') },
    [],
  ],
])('the checks for %s', async ([, files, expected]) => {
  expect(Object.values((await configOf(files)).checks ?? {})).toEqual(expected);
});

test.for<[Record<string, string>, string | RegExp | undefined]>([
  [manifest('vitest'), undefined],
  [manifest('vitest', { devDependencies: { vitest: '1' } }), 'npm install --no-package-lock'],
  [{ ...manifest('vitest'), 'package-lock.json': '' }, 'npm ci'],
  [{ ...manifest('vitest'), 'pnpm-lock.yaml': '' }, 'pnpm install --frozen-lockfile'],
  [{ ...manifest('vitest'), 'yarn.lock': '# v1' }, 'yarn install --frozen-lockfile'],
  [{ ...manifest('vitest'), ...BERRY_LOCK }, 'yarn install --immutable'],
  [
    { 'uv.lock': 'name = "pytest"', ...empty('pyproject.toml', 'test_a.py') },
    /uv sync --locked --all-packages --all-extras --all-groups$/,
  ],
  [
    {
      'pyproject.toml': '[dependency-groups]\ntest = []\ngpu = []\n[tool.uv]\nconflicts = []',
      'test_a.py': '',
    },
    /uv sync --all-packages --group test\nuv pip install .* pytest$/,
  ],
  [
    {
      'pyproject.toml': '[tool.poetry]\nname = "my-app"\ngroup.test.optional = true',
      ...empty('src/my_app/a.py', 'test_a.py'),
    },
    /^env -u VIRTUAL_ENV .* poetry install --all-extras --with test\n/,
  ],
  [
    {
      'pyproject.toml': '[project.optional-dependencies]\ntest = ["x"]\ndocs = []',
      ...empty('requirements-dev.txt', 'requirements-docs.txt', 'test_a.py'),
    },
    /^python3 -m venv .*\n.* pip install -r requirements-dev.txt -e '\.\[test\]'\n/,
  ],
])('%$: set-up is %s', async ([files, expected]) => {
  const setup = (await configOf(files)).worktree?.setup;
  expect(setup).toEqual(expected instanceof RegExp ? expect.stringMatching(expected) : expected);
});

describe('set-up’s inputs', () => {
  const inputsOf = async (scripts: object) => {
    const dependencies = { a: 'file:libs/a', b: 'file:../b' };
    return (
      await configOf({ ...manifest({ test: 'x', ...scripts }, { dependencies }), 'pnpm-lock.yaml': '' })
    ).worktree?.inputs;
  };

  test('are the manifests, the lock file, the settings, patches and local packages', async () => {
    expect(await inputsOf({ prepare: 'husky || true' })).toEqual([
      '**/package.json',
      'pnpm-lock.yaml',
      '.npmrc',
      'pnpm-workspace.yaml',
      '.pnpmfile.*',
      'patches',
      'libs/a',
    ]);
  });

  test('are left out if it builds from the source', async () => {
    expect(await inputsOf({ prepare: 'husky && tsc' })).toBeUndefined();
    const { worktree } = await configOf({ 'setup.py': 'setup(ext_modules=[])', 'test_a.py': '' });
    expect(worktree).toEqual({ setup: expect.stringContaining('-e .') });
  });
});

test('each project of several has its own check, set-up and inputs, whatever its folder is called', async () => {
  const config = await configOf({
    'my web: app/package.json': json('jest'),
    'api/config/database.yml': 'adapter: postgresql',
    'api/bin/rails': '#!',
    ...empty('my web: app/package-lock.json', 'api/Gemfile', 'api/db/schema.rb', 'api/spec/a_spec.rb'),
  });
  expect(config).toMatchObject({
    checks: {
      'npm-my-web-app': `cd 'my web: app' && npm test`,
      'rails-api': `cd api && ${RAILS} db:test:prepare && bundle exec rspec`,
    },
    checkConcurrency: 1,
    worktree: {
      setup: expect.stringMatching(/^\(cd 'my web: app' && npm ci\)\n\(cd api && .*bundle install.*\)$/),
      inputs: expect.arrayContaining(['my web: app/package-lock.json', 'api/Gemfile']),
    },
  });
});

test('Python with nothing to install uses the machine’s pytest, on the folder’s own code', async () => {
  const env = cleanEnvironment();
  writeFiles(env.PATH!, { pytest: '#!/bin/sh\n' });
  const files = { 'pyproject.toml': '[project]\nname = "a"', ...empty('src/a.py', 'tests/test_a.py') };
  expect(await configOf(files, env)).toEqual({
    checks: { test: 'PYTHONPATH="$PWD/src:$PWD:$PYTHONPATH" pytest' },
  });
  expect((await configOf({ ...files, 'requirements.txt': 'flask' }, env)).checks).toEqual({ test: PYTEST });
});

test('Python gets an environment of its own if the machine’s has the checkout installed', async () => {
  const top = tempFolder(empty('test_a.py', 'pytest.ini'));
  const machine = tempFolder({ 'lib/python3.12/site-packages/__editable__.a.pth': top });
  writeFiles(machine, { 'bin/pytest': '#!/bin/sh\n' });
  const env = cleanEnvironment();
  const [found] = await findToolchains(top, { ...env, PATH: `${machine}/bin:${env.PATH}` });
  expect(found?.tests).toEqual([{ command: PYTEST }]);
});
