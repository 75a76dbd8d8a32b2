import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
/** The first adapts an old API to whatever it must, and the second is test code. */
const LEFT_OUT = ['specdojo-compat', 'test-kit'];

test('under 10% of the imports between packages use an internal entry', () => {
  const imports = sourceFiles().flatMap((path) => siblingsImportedBy(readFileSync(path, 'utf8')));
  const internal = imports.filter((entry) => entry.endsWith('/internal'));
  const percent = (100 * internal.length) / imports.length;
  const byEntry = [...new Set(internal)]
    .toSorted()
    .map((entry) => `${entry} ${internal.filter((other) => other === entry).length}`);

  process.stderr.write(
    `${internal.length} of ${imports.length} imports between packages use /internal: ${percent.toFixed(1)}%\n`,
  );
  expect(percent, byEntry.join(', ')).toBeLessThan(10);
});

test('every form of import is counted', () => {
  const source = `import {\n  a,\n} from '@tasuki/a/internal';
import type { B } from '@tasuki/b';
export * from '@tasuki/c';
import '@tasuki/d';
await import('@tasuki/e/internal');
import * as z from 'zod';
const name = '@tasuki/f';`;
  expect(siblingsImportedBy(source)).toEqual(['a/internal', 'b', 'c', 'd', 'e/internal']);
});

function siblingsImportedBy(source: string): string[] {
  return source.match(/(?<=\b(?:from|import)[\s(]+'@tasuki\/)[^']+/g) ?? [];
}

function sourceFiles(): string[] {
  return ['packages', 'apps']
    .flatMap((group) =>
      readdirSync(join(ROOT, group))
        .filter((name) => !LEFT_OUT.includes(name))
        .map((name) => join(ROOT, group, name, 'src')),
    )
    .filter((folder) => existsSync(folder))
    .flatMap((folder) =>
      readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((path) => join(folder, path)),
    )
    .filter((path) => /(?<!\.test)\.tsx?$/.test(path));
}
