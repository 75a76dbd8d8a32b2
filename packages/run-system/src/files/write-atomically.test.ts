import { spawnSync } from 'node:child_process';
import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { tempFolder } from '@tasuki/test-kit';
import { expect, test } from 'vitest';
import { writeAtomically } from '../index.ts';

test('an atomic write makes its folder and leaves only the file, or names the path that it cannot write', async () => {
  const file = join(tempFolder(), 'new/file');
  await writeAtomically(file, 'text');
  expect([readFileSync(file, 'utf8'), readdirSync(join(file, '..'))]).toEqual(['text', ['file']]);

  const below = join(file, 'below');
  await expect(writeAtomically(below, '')).rejects.toMatchObject({
    code: 'storage_failed',
    location: { file: below },
  });
});

test('it writes through a link, and keeps the file’s mode', async () => {
  const folder = tempFolder({ file: 'old' });
  const [file, link] = [join(folder, 'file'), join(folder, 'link')];
  chmodSync(file, 0o660);
  symlinkSync(file, link);

  await writeAtomically(link, 'new');

  expect(readFileSync(file, 'utf8')).toBe('new');
  expect(statSync(file).mode & 0o777).toBe(0o660);
  expect(lstatSync(link).isSymbolicLink()).toBe(true);
});

test('it removes the drafts of killed writers, and no other file', async () => {
  const { pid: ended } = spawnSync('true');
  const kept = [`.tasuki-draft-${process.ppid}`, '.tasuki-draft-notes', 'item.md.20261226'];
  const stale = [`.tasuki-draft-${ended}`, `.tasuki-draft-${process.pid}`];
  const folder = tempFolder(Object.fromEntries([...kept, ...stale].map((name) => [name, 'half'])));

  await writeAtomically(join(folder, 'item.md'), 'text');

  expect(readdirSync(folder).toSorted()).toEqual([...kept, 'item.md'].toSorted());
});
