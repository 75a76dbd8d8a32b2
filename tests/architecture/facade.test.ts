import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { tempFolder } from '@tasuki/test-kit';
import { expect, test } from 'vitest';

const repository = fileURLToPath(new URL('../..', import.meta.url));
const sources = join(repository, 'packages/exec-run/src');

test('the façade only re-exports', () => {
  const reExport = /^export \{[\w\s,]+\} from '@tasuki\/specdojo-compat';\n/gm;
  expect(readdirSync(sources)).toEqual(['index.ts']);
  expect(readFileSync(join(sources, 'index.ts'), 'utf8').replace(reExport, '')).toBe('');
});

test('the compiler finds the old API in the façade, and would name an export that differs', () => {
  const oldApi = readFileSync(new URL('old-api.ts', import.meta.url), 'utf8').replace('../../', repository);
  const altered = oldApi
    .replace('commitSubject: (prefix: string', 'commitSubject: (prefix: number')
    .replace('interface Functions {', '$& absent: () => void;')
    .replace('cycleRebuildStaleTracks?: boolean;', '$& lost?: string;');

  const faults = compile({ 'old-api.ts': oldApi, 'altered.ts': altered });

  expect(faults).toEqual([
    expect.stringMatching(/^altered\.ts.*: absent, commitSubject, resolveInPlaceCommand$/),
    expect.stringMatching(/^altered\.ts.*Property 'RunOpts' is missing/),
  ]);
}, 180_000);

/** The first line of each error. */
function compile(files: Record<string, string>): string[] {
  const config = {
    extends: join(repository, 'tsconfig.base.json'),
    compilerOptions: {
      noEmit: true,
      customConditions: ['@tasuki/source'],
      typeRoots: [join(repository, 'node_modules/@types')],
    },
    files: Object.keys(files),
  };
  const cwd = tempFolder({
    ...files,
    'tsconfig.json': JSON.stringify(config),
    'package.json': '{"type":"module"}',
  });
  symlinkSync(join(repository, 'tests/node_modules'), join(cwd, 'node_modules'));
  const { stdout } = spawnSync(join(repository, 'node_modules/.bin/tsc'), ['--pretty', 'false'], {
    cwd,
    encoding: 'utf8',
  });
  return stdout.match(/^\S.*/gm) ?? [];
}
