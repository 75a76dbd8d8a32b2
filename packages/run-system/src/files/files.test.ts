import { join } from 'node:path';
import { Readable } from 'node:stream';
import { tempFolder } from '@tasuki/test-kit';
import { expect, test } from 'vitest';
import { readText, readTextFile } from '../index.ts';

test('endless input is refused at the limit', async () => {
  const endless = new Readable({ read: () => endless.push(Buffer.alloc(2 ** 16)) });
  await expect(readText(endless, 'input', 2 ** 20)).rejects.toThrow('larger than the limit of 1 MB');
});

test('a missing file, a folder and bytes that are not UTF-8 each get their own error', async () => {
  const folder = tempFolder();
  await expect(readTextFile(join(folder, 'none'), 9)).rejects.toMatchObject({ code: 'not_found' });
  await expect(readTextFile(folder, 9)).rejects.toThrow('cannot be read');
  await expect(readText(Readable.from([Buffer.of(0xff)]), 'input', 9)).rejects.toThrow('not UTF-8');
});
