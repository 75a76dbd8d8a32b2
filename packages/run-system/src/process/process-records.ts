import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { unlessMissing } from '../files/error-code.ts';
import { listFolder } from '../files/list-folder.ts';
import { lockOwner } from '../locks/lock.ts';
import { parseJsonAs } from '../text/parse-json.ts';
import { isRunning, processIdentitySchema, type ProcessIdentity } from './process-identity.ts';
import { endTree, isTreeTag } from './process-tree.ts';
import { unwritable } from '../files/storage-fault.ts';
import { refuseNewer } from '../files/stored-format.ts';

// A record is a file named after a tree's tag. It is made empty before the program starts, and
// then holds its leader. It need not outlast a power cut, because the program does not.

const FORMAT = { name: 'process record', version: 1 };

export function recordTree(recordDir: string, tag: string, leader?: ProcessIdentity): void {
  try {
    mkdirSync(recordDir, { recursive: true });
    writeFileSync(join(recordDir, tag), leader ? JSON.stringify({ version: FORMAT.version, ...leader }) : '');
  } catch (cause) {
    throw unwritable(recordDir, cause);
  }
}

export function forgetTree(recordDir: string, tag: string): void {
  rmSync(join(recordDir, tag), { force: true });
}

/** Ends the programs that a killed runner left behind. The caller must hold that runner's lock. */
export async function endRecordedProcesses(recordDir: string): Promise<void> {
  await Promise.all(
    listFolder(recordDir)
      .filter(isTreeTag)
      .map((tag) => endRecorded(recordDir, tag)),
  );
}

/** The same, for a caller without the lock. It does nothing while the lock has a living owner. */
export async function endOrphansIn(recordDir: string, lockPath: string): Promise<void> {
  // Listed first, so that none can be of an owner who comes later.
  const tags = listFolder(recordDir).filter(isTreeTag);
  if (tags.length === 0 || lockOwner(lockPath)) return;
  // A record that cannot be read stops only the run that it belongs to.
  await Promise.allSettled(tags.map((tag) => endRecorded(recordDir, tag)));
}

async function endRecorded(recordDir: string, tag: string): Promise<void> {
  const file = join(recordDir, tag);
  const text = unlessMissing(() => readFileSync(file, 'utf8')) ?? '';
  refuseNewer(FORMAT, text, { file });
  const leader = parseJsonAs(processIdentitySchema, text);
  // Once the leader has gone, its id may have passed to a stranger's group.
  const leads = leader?.startedAt !== undefined && isRunning(leader);
  await endTree({ tag, groupId: leads ? leader.pid : undefined });
  forgetTree(recordDir, tag);
}
