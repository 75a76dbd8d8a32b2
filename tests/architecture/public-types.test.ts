import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { declarePackages, packageNames, reportPublicTypes, repository } from './public-types.ts';

let reports: Map<string, string>;

beforeAll(() => {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'tasuki-types-')));
  try {
    declarePackages(folder);
    reports = reportPublicTypes(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}, 600_000);

describe.each(packageNames)('%s', (name) => {
  test('has the public types of its snapshot, which "npm run api" updates', async () => {
    await expect(reports.get(name)).toMatchFileSnapshot(
      join(repository, 'packages', name, 'public-types.txt'),
    );
  });

  test('reaches no type that a sibling keeps internal, where no snapshot would guard it', () => {
    expect(reports.get(name)!.match(/.*'@tasuki\/[\w-]+\/.*/g) ?? []).toEqual([]);
  });
});
