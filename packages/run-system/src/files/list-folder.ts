import { readdirSync } from 'node:fs';
import { unlessMissing } from './error-code.ts';

/** The names in a folder, or with `recursive` the paths below it. A missing folder has none. */
export function listFolder(folder: string, { recursive = false } = {}): string[] {
  return unlessMissing(() => readdirSync(folder, { recursive, encoding: 'utf8' })) ?? [];
}
