import { tempFolder, type FileTree } from '@tasuki/test-kit';
import { expect, test } from 'vitest';
import { findToolchains } from './toolchains.ts';

const manifest = (script: string, more = {}) => ({
  'package.json': JSON.stringify({ scripts: { test: script }, ...more }),
});

test.each<[FileTree, (string | undefined)[][]]>([
  [manifest('vitest'), [['npm test', undefined]]],
  [manifest('vitest', { devDependencies: { vitest: '1' } }), [['npm test', 'npm install --no-package-lock']]],
  [{ ...manifest('vitest'), 'package-lock.json': '' }, [['npm test', 'npm ci']]],
  [{ ...manifest('vitest'), 'pnpm-lock.yaml': '' }, [['pnpm test', 'pnpm install --frozen-lockfile']]],
  [manifest('echo "Error: no test specified" && exit 1'), []],
  [{ 'package.json': '{ broken' }, []],
  [
    { 'Cargo.toml': '', 'go.mod': '', Makefile: 'test:\n' },
    [
      ['cargo test', undefined],
      ['go test ./...', undefined],
    ],
  ],
  [{ 'pyproject.toml': '[tool.pytest.ini_options]' }, [['pytest', undefined]]],
  [{ 'conftest.py': '', 'uv.lock': '' }, [['uv run pytest', undefined]]],
  [{ Makefile: 'all:\ntest: all\n' }, [['make test', undefined]]],
  [{ Makefile: 'test := 1\n' }, []],
])('%j is tested by %j', (files, expected) => {
  expect(findToolchains(tempFolder(files)).map((found) => [found.test, found.setup])).toEqual(expected);
});
