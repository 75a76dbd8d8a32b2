import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { hasErrorCode } from '../files/error-code.ts';
import { hasVariable, listProcesses } from './process-table.ts';

/**
 * A program and all that it started. The tag is the name of an environment variable, which
 * descendants inherit even when they leave the process group.
 */
export interface ProcessTree {
  tag: string;
  groupId?: number;
  /** Processes known not to belong, which need not be looked at. */
  strangers?: ReadonlySet<number>;
}

const POLL_MS = 25;
const KILL_WAIT_MS = 5_000;
const DEFAULT_GRACE_MS = 2_000;

export function newTreeTag(): string {
  return `TASUKI_TREE_${randomBytes(8).toString('hex')}`;
}

export function isTreeTag(name: string): boolean {
  return /^TASUKI_TREE_[0-9a-f]{16}$/.test(name);
}

/** Sends SIGTERM, and SIGKILL to whatever is left after the grace period. */
export async function endTree(tree: ProcessTree, graceMs: number = DEFAULT_GRACE_MS): Promise<void> {
  let members = membersOf(tree);
  signalAll(members, 'SIGTERM');
  const killAt = Date.now() + graceMs;
  // What is left is often ending already, as a sandbox is a moment after its command.
  for (let waitMs = 2; members.length > 0 && Date.now() < killAt + KILL_WAIT_MS; waitMs *= 2) {
    await sleep(Math.min(waitMs, POLL_MS));
    members = membersOf(tree);
    if (Date.now() >= killAt) signalAll(members, 'SIGKILL');
  }
}

function membersOf({ tag, groupId, strangers }: ProcessTree): number[] {
  return listProcesses(strangers)
    .filter(
      (entry) => entry.pid !== process.pid && (entry.groupId === groupId || hasVariable(entry.pid, tag)),
    )
    .map((entry) => entry.pid);
}

function signalAll(pids: number[], signal: NodeJS.Signals): void {
  for (const pid of pids) {
    try {
      process.kill(pid, signal);
    } catch (error) {
      if (!hasErrorCode(error, 'ESRCH', 'EPERM')) throw error;
    }
  }
}
