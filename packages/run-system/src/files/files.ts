import { createReadStream, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { messageOf, TasukiError } from '@tasuki/run-contracts';
import { hasErrorCode } from './error-code.ts';
import { unwritable } from './storage-fault.ts';

/** Reads a UTF-8 file that a user wrote. Throws `not_found` or `invalid_input`. */
export function readTextFile(path: string, maxBytes: number): Promise<string> {
  return readText(createReadStream(path), path, maxBytes);
}

/** Stops at the limit, so that an endless or huge input is refused quickly. */
export async function readText(stream: Readable, file: string, maxBytes: number): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of stream as AsyncIterable<Buffer>) {
      size += chunk.length;
      if (size > maxBytes) break;
      chunks.push(chunk);
    }
  } catch (cause) {
    throw unreadable(file, cause);
  }
  if (size > maxBytes) throw tooLarge(file, maxBytes);
  return decode(Buffer.concat(chunks), file);
}

export function readTextFileSync(path: string, maxBytes: number): string {
  let bytes: Buffer | undefined;
  try {
    if (statSync(path).size <= maxBytes) bytes = readFileSync(path);
  } catch (cause) {
    throw unreadable(path, cause);
  }
  if (!bytes) throw tooLarge(path, maxBytes);
  return decode(bytes, path);
}

function tooLarge(file: string, maxBytes: number): TasukiError {
  return new TasukiError('invalid_input', `larger than the limit of ${maxBytes / 2 ** 20} MB`, {
    location: { file },
    hint: 'Make it smaller, and keep large data in files that agents read.',
  });
}

function decode(bytes: Buffer, file: string): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new TasukiError('invalid_input', 'not UTF-8 text', {
      location: { file },
      hint: 'Save it as UTF-8.',
      cause,
    });
  }
}

/** Makes a folder that git ignores, with no change to the user's own ignore rules. */
export function makeIgnoredFolder(path: string): void {
  try {
    mkdirSync(path, { recursive: true });
    const rules = join(path, '.gitignore');
    if (!statSync(rules, { throwIfNoEntry: false })?.size) writeFileSync(rules, '*\n');
  } catch (cause) {
    throw unwritable(path, cause);
  }
}

function unreadable(file: string, cause: unknown): TasukiError {
  const details = { location: { file }, hint: 'Check the path.', cause };
  if (hasErrorCode(cause, 'ENOENT', 'ENOTDIR')) return new TasukiError('not_found', 'no such file', details);
  return new TasukiError('invalid_input', `cannot be read: ${messageOf(cause)}`, details);
}
