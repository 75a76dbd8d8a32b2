import { existsSync } from 'node:fs';
import { readTextFileSync } from '@tasuki/run-system';

const MAX_RECORD_BYTES = 16 * 2 ** 20;

export function readRecord(file: string): string | undefined {
  return existsSync(file) ? readTextFileSync(file, MAX_RECORD_BYTES) : undefined;
}
