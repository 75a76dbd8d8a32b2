import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { stripVTControlCharacters } from 'node:util';
import type { JsonValue } from '@tasuki/run-contracts';
import { followLinks, isInside, unlessMissing } from '@tasuki/run-system';
import type { Excerpt } from '../protocol.ts';

const MOST = 256 * 1024;
const MOST_IN_WORDS = '256 KiB';

export function excerptOf(value: JsonValue): Excerpt {
  const text = typeof value === 'string' ? value : JSON.stringify(value, null, 2);
  return text.length > MOST
    ? { text: text.slice(0, MOST), note: `Only the first ${MOST_IN_WORDS} are shown.` }
    : { text };
}

/**
 * One end of a log, without a terminal's colour codes. This is the server's only way to read a
 * file for the page, and a link that leads out of the run data counts as no file.
 */
export function readLog(runsDir: string, path: string, end: 'first' | 'last'): Excerpt | undefined {
  const realPath = followLinks(path);
  if (!isInside(followLinks(runsDir), realPath)) return undefined;
  const file = unlessMissing(() => openSync(realPath, 'r'));
  if (file === undefined) return undefined;
  try {
    const { size } = fstatSync(file);
    const bytes = Buffer.alloc(Math.min(size, MOST));
    readSync(file, bytes, { position: end === 'first' ? 0 : size - bytes.length });
    const note = size > MOST ? `Only the ${end} ${MOST_IN_WORDS} of ${path} are shown.` : undefined;
    return { text: stripVTControlCharacters(bytes.toString()), note };
  } finally {
    closeSync(file);
  }
}
