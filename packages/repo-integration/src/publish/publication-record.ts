import { readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import {
  processIdentitySchema,
  readStored,
  unlessMissing,
  writeAtomically,
  type StoredFormat,
} from '@tasuki/run-system';
import * as z from 'zod';

const recordSchema = z.object({
  version: z.literal(1),
  branch: z.string(),
  from: z.string(),
  to: z.string(),
  /** The working tree that has the branch checked out. */
  checkout: z.string().optional(),
  /** The uncommitted copies that the landing replaces, with the SHA-256 of their content. */
  copies: z.record(z.string(), z.string()).optional(),
  publisher: processIdentitySchema,
});

/** Exists from just before a branch is moved until the outcome is known to be clean. */
export type PublicationRecord = z.infer<typeof recordSchema>;

const FORMAT: StoredFormat<PublicationRecord> = {
  name: 'record of an unfinished landing',
  version: 1,
  schema: recordSchema,
  remedy:
    'Put back any file that "git status" shows and you did not change. Then delete the record, and resume.',
};

export function writePublication(folder: string, record: PublicationRecord): Promise<void> {
  return writeAtomically(recordPath(folder), JSON.stringify(record));
}

/** `startedAt` is by the file system's clock, so that it compares with the times of git's locks. */
export function readPublication(folder: string): (PublicationRecord & { startedAt: number }) | undefined {
  const startedAt = statSync(recordPath(folder), { throwIfNoEntry: false })?.mtimeMs;
  if (startedAt === undefined) return undefined;
  const record = readStored(FORMAT, recordPath(folder));
  return record && { ...record, startedAt };
}

export function forgetPublication(folder: string): void {
  rmSync(recordPath(folder), { force: true });
}

export function publisherLogPath(folder: string): string {
  return join(folder, 'publish.log');
}

export function readPublisherLog(folder: string): string {
  return unlessMissing(() => readFileSync(publisherLogPath(folder), 'utf8').trim().slice(-4_000)) ?? '';
}

function recordPath(folder: string): string {
  return join(folder, 'publish.json');
}
