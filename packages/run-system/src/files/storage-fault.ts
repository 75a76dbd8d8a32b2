import { accessSync, constants as access, existsSync } from 'node:fs';
import { constants } from 'node:os';
import { dirname } from 'node:path';
import { isTasukiError, messageOf, TasukiError } from '@tasuki/run-contracts';
import { hintAtSystemLimit } from '../system-limits.ts';
import { hasErrorCode } from './error-code.ts';

const HINT = 'Free some disk space or make the folder writable, then go on. Finished work is kept.';

export function unwritable(file: string, cause: unknown): TasukiError {
  return new TasukiError('storage_failed', `cannot be written: ${messageOf(trueCause(cause))}`, {
    location: { file },
    hint: hintAtSystemLimit(messageOf(cause)) ?? HINT,
    cause,
  });
}

/** The error as `storage_failed`, if the disk is its cause, whoever was writing. */
export function asStorageFault(error: unknown): TasukiError | undefined {
  if (isTasukiError(error) && error.code === 'storage_failed') return error;
  // Git has no error codes to give, only the system's words for them.
  const gitSaysSo =
    isTasukiError(error) &&
    error.code === 'git_failed' &&
    /No space left on device|Out of diskspace|Disk quota exceeded|Read-only file system/.test(error.message);
  const cause = trueCause(error);
  if (!gitSaysSo && !isOutOfSpace(cause) && !hasErrorCode(cause, 'EROFS')) return undefined;
  return new TasukiError('storage_failed', messageOf(cause), { hint: HINT, cause });
}

export function isOutOfSpace(error: unknown): boolean {
  // Node has no name for EDQUOT.
  const isOverQuota = error instanceof Error && 'errno' in error && error.errno === -constants.errno.EDQUOT;
  return isOverQuota || hasErrorCode(error, 'ENOSPC') || (isTasukiError(error) && isOutOfSpace(error.cause));
}

/** On a read-only disk, Node's recursive `mkdir` says that the new folder does not exist. */
function trueCause(error: unknown): unknown {
  if (!hasErrorCode(error, 'ENOENT')) return error;
  const { syscall, path } = error as NodeJS.ErrnoException;
  if (syscall !== 'mkdir' || path === undefined) return error;
  let folder = path;
  while (!existsSync(folder) && dirname(folder) !== folder) folder = dirname(folder);
  try {
    accessSync(folder, access.W_OK);
    return error;
  } catch (refusal) {
    return refusal;
  }
}
