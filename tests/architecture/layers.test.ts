import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { tempFolder, writeFiles } from '@tasuki/test-kit';
import { expect, test } from 'vitest';

const repository = fileURLToPath(new URL('../..', import.meta.url));
const PLANTED = 'packages/run-store/src';

const TARGETS = [
  { rule: 'no-upward-import', declared: 'pipeline-runner', undeclared: 'workflow-runner' },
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

test('no lower package may import the façade, its adapters or the CLI, and no host SpecDojo', () => {
  const planted = [
    ['no-upward-import', `${PLANTED}/facade.ts`, 'exec-run'],
    ['no-upward-import', `${PLANTED}/cli.ts`, 'cli'],
    ['no-upward-import', `${PLANTED}/adapter.ts`, 'specdojo-compat'],
    ['no-upward-import', `${PLANTED}/specdojo.ts`, 'specdojo'],
    ['only-operations-knows-specdojo', 'packages/run-command/src/specdojo.ts', 'specdojo'],
  ];
  const cwd = copyOfWorkspace(['run-contracts', 'exec-run']);
  for (const [, file, name] of planted)
    writeFiles(cwd, { [file]: `export type { Thing } from '@tasuki/${name}';` });

  const { stdout } = cruise(cwd);

  for (const [rule, file] of planted) expect(stdout).toContain(`error ${rule}: ${file} →`);
});

test('the optional package keeps its layer while its dependencies are not installed', () => {
  const planted = [
    ['no-upward-import', 'upward', '@tasuki/run-command'],
    ['no-same-row-import', 'same-row', '@tasuki/run-server/internal'],
    ['no-unresolvable', 'undeclared', 'left-pad'],
    ['no-unresolvable', 'missing', './gone.ts'],
  ];
  const fileOf = (name: string) => `packages/temporal-executor/src/${name}.ts`;
  const cwd = copyOfWorkspace([]);
  writeFiles(cwd, { [fileOf('declared')]: `import '@temporalio/client';\nimport '@tasuki/run-contracts';` });
  expect(cruise(cwd).status).toBe(0);

  for (const [, name, target] of planted) writeFiles(cwd, { [fileOf(name)]: `import '${target}';` });
  const { stdout } = cruise(cwd);

  for (const [rule, name] of planted) expect(stdout).toContain(`error ${rule}: ${fileOf(name)} →`);
});

test('a host may name a runner’s types, and must call it through operations', () => {
  const calls = {
    'packages/run-command/src/value.ts': `export { thing } from '@tasuki/schedule-runner';`,
    'packages/run-server/src/dynamic.ts': `await import('@tasuki/pipeline-runner');`,
    'packages/workflow-tool/src/git.ts': `export { thing } from '@tasuki/repo-integration';`,
  };
  const cwd = copyOfWorkspace(['job-runner']);
  symlinkSync(join(cwd, 'packages/run-store/node_modules'), join(cwd, 'node_modules'));
  writeFiles(cwd, calls);
  writeFiles(cwd, {
    'packages/run-server/src/type.ts': `import type { Thing } from '@tasuki/job-runner';\nexport type Used = Thing;`,
  });

  const { stdout } = cruise(cwd);

  for (const file of Object.keys(calls))
    expect(stdout).toContain(`error hosts-go-through-operations: ${file} →`);
  expect(stdout).not.toContain('hosts-go-through-operations: packages/run-server/src/type.ts');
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
  const manifests = ['run-store', 'temporal-executor', ...dependencies].map(
    (name) => `packages/${name}/package.json`,
  );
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
