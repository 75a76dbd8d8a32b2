import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { tempFolder } from '@tasuki/test-kit';
import { expect, test } from 'vitest';
import { OutputLog, OutputTail, secretMask } from '../index.ts';

function logged(chunks: string[], maxBytes?: number): string {
  const path = join(tempFolder(), 'calls/1.log');
  const log = new OutputLog(
    path,
    secretMask({ MY_TOKEN: 'hunter2.hunter2', SHORT_KEY: 'abc', USER: 'somebody' }),
    maxBytes,
  );
  chunks.forEach((chunk) => log.write(chunk));
  log.close();
  return readFileSync(path, 'utf8');
}

test('a secret is masked even when it spans two chunks, and other values are not', () => {
  expect(logged(['somebody abc hunter2.', 'hunter2\n', `sk-${'a'.repeat(30)}`])).toBe(
    'somebody abc [redacted]\n[redacted]',
  );
});

test('a log is capped, and says so once', () => {
  expect(logged(['12345\n', '67890\n', 'more\n'], 8)).toBe(
    '12345\n67\n[log capped at 8 bytes; the rest was dropped]\n',
  );
});

test('a tail keeps the end, and knows that it dropped the start', () => {
  const tail = new OutputTail(4);
  tail.write('abcd');
  expect(tail.truncated).toBe(false);
  tail.write('efghijk');
  expect([tail.text, tail.truncated]).toEqual(['hijk', true]);
});
