import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { tempFolder, writeFiles } from '@tasuki/test-kit';
import { expect, test } from 'vitest';

const repository = fileURLToPath(new URL('../..', import.meta.url));
const PLANTED = 'packages/run-store/src';

const TARGETS = [
  { rule: 'no-upward-import', declared: 'agent-runner', undeclared: 'workflow-runner' },
  { rule: 'no-same-row-import', declared: 'run-options', undeclared: 'repo-integration' },
];

test('the layer rule names each upward and same-row import, however it is written', () => {
  const planted = TARGETS.flatMap(({ rule, declared, undeclared }) =>
    Object.entries({
      value: `import { thing } from '@tasuki/${declared}';\nexport const used = thing;`,
      'type-only': `import type { Thing } from '@tasuki/${declared}';\nexport type Used = Thing;`,
      dynamic: `await import('@tasuki/${declared}');`,
      relative: `export * from '../../${declared}/src/index.ts';`,
      undeclared: `import type { Thing } from '@tasuki/${undeclared}';\nexport type Used = Thing;`,
    }).map(([form, source]) => ({ rule, file: `${PLANTED}/${rule}-${form}.ts`, source })),
  );
  const cwd = copyOfWorkspace(['run-contracts', ...TARGETS.map(({ declared }) => declared)]);
  writeFiles(cwd, Object.fromEntries(planted.map(({ file, source }) => [file, source])));
  writeFiles(cwd, { [`${PLANTED}/downward.ts`]: `export type { Thing } from '@tasuki/run-contracts';` });

  const { status, stdout } = cruise(cwd);

  expect(status).toBeGreaterThan(0);
  for (const { rule, file } of planted) expect(stdout).toContain(`error ${rule}: ${file} →`);
  expect(stdout).not.toContain('downward.ts');
});

test('no lower package may import the façade or the CLI, and no product code an adapter', () => {
  const planted = [
    ['no-upward-import', 'facade.ts', '@tasuki/exec-run'],
    ['no-upward-import', 'cli.ts', '@tasuki/cli'],
    ['no-upward-import', 'compat/facade.ts', '@tasuki/exec-run'],
    ['compat-is-for-the-facade', 'own-adapter.ts', './compat/adapter.ts'],
    ['compat-is-for-the-facade', 'lower-adapter.ts', '@tasuki/run-contracts/compat'],
  ];
  const cwd = copyOfWorkspace(['run-contracts', 'exec-run']);
  const importing = (source: string) => `export type { Thing } from '${source}';`;
  writeFiles(cwd, {
    ...Object.fromEntries(planted.map(([, file, source]) => [`${PLANTED}/${file}`, importing(source)])),
    'packages/run-contracts/src/compat/index.ts': 'export type Thing = 1;',
    [`${PLANTED}/compat/adapter.ts`]: importing('@tasuki/run-contracts/compat'),
  });

  const { stdout } = cruise(cwd);

  for (const [rule, file] of planted) expect(stdout).toContain(`error ${rule}: ${PLANTED}/${file} →`);
  expect(stdout).not.toContain('compat/adapter.ts →');
});

function cruise(cwd: string) {
  return spawnSync(join(repository, 'node_modules/.bin/depcruise'), ['packages'], {
    cwd,
    env: { PATH: process.env.PATH, NO_COLOR: '1' },
    encoding: 'utf8',
  });
}

/** The real rules and manifests, linked as pnpm links them, around stand-in sources. */
function copyOfWorkspace(dependencies: string[]): string {
  const copy = tempFolder();
  const links = join(copy, 'packages/run-store/node_modules/@tasuki');
  mkdirSync(links, { recursive: true });
  const manifests = ['run-store', ...dependencies].map((name) => `packages/${name}/package.json`);
  for (const file of ['.dependency-cruiser.mjs', 'package.json', ...manifests]) {
    cpSync(join(repository, file), join(copy, file));
  }
  for (const name of dependencies) {
    writeFiles(copy, {
      [`packages/${name}/src/index.ts`]: 'export const thing = 1;\nexport type Thing = 1;',
    });
    symlinkSync(join(copy, 'packages', name), join(links, name));
  }
  return copy;
}
