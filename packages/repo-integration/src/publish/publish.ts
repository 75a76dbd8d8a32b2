import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { blockIf, PASS, type BlockReason, type Verdict } from '@tasuki/run-contracts';
import { identifyProcess } from '@tasuki/run-system';
import { findCheckout, type Checkout } from '../git/checkout.ts';
import { UNATTENDED } from '../git/git.ts';
import { findCopies, settleCopies, stageCopies } from './record-copies.ts';
import {
  forgetPublication,
  publisherLogPath,
  readPublisherLog,
  writePublication,
  type PublicationRecord,
} from './publication-record.ts';
import { recoverPublication } from './recover-publication.ts';
import { isAncestor, isBeingRebased, operationInProgress, requireTip, whereCheckedOut } from '../git/refs.ts';
import { readStatus } from '../git/status.ts';
import { SLOW_GIT_TIMEOUT_MS } from '../git/supervised-git.ts';

export interface Publication {
  branch: string;
  from: string;
  /** A descendant of `from`. */
  to: string;
  /** Files whose uncommitted copies in the user's checkout give way to those of `to`. */
  replacing: readonly string[];
}

type BranchMove = Omit<PublicationRecord, 'version' | 'publisher'>;

/** An editor's git holds the index for a moment at a time. */
const LOCK_WAITS_MS = [100, 200, 400, 800];
const RESUME = 'Then resume: the work is checked and waiting, and the agent does not run again.';

/** Fast-forwards the branch, and the files of the working tree that has it out. Needs the merge queue. */
export async function publish(
  repo: Checkout,
  folder: string,
  publication: Publication,
  lockWaits: readonly number[] = LOCK_WAITS_MS,
): Promise<Verdict | 'moved'> {
  const { branch, from, to } = publication;
  const checkout = await checkoutOnBranch(repo, branch);
  const busy = await unfinishedOperation(repo, branch, checkout);
  if (busy) return blockIf(busy);
  if ((await requireTip(repo, branch)) !== from) return 'moved';

  const copies = checkout === repo ? findCopies(repo, publication.replacing) : undefined;
  const move = { branch, from, to, checkout: checkout?.cwd, copies };
  const code = await runPublisher(repo, checkout, folder, move);
  if (code === 0) {
    await settleCopies(repo, move);
    forgetPublication(folder);
  }
  const halfDone = await recoverPublication(repo, folder);
  if (halfDone) return blockIf(halfDone);
  const tip = await requireTip(repo, branch);
  if (await isAncestor(repo, to, tip)) return PASS;
  if (tip !== from || code === 0) return 'moved';

  const detail = readPublisherLog(folder);
  const [wait, ...laterWaits] = lockWaits;
  if (wait !== undefined && detail.includes(".lock': File exists")) {
    await sleep(wait);
    return publish(repo, folder, publication, laterWaits);
  }
  return blockIf(refusal(branch, checkout?.cwd ?? repo.cwd, detail));
}

/** What would keep changes to these files from being published now, as far as can be told beforehand. */
export async function foreseeRefusal(
  repo: Checkout,
  branch: string,
  files: readonly string[],
): Promise<BlockReason | undefined> {
  const checkout = await checkoutOnBranch(repo, branch);
  const busy = await unfinishedOperation(repo, branch, checkout);
  if (busy || !checkout) return busy;
  const dirty = new Set((await readStatus(checkout, { ignored: true })).map(({ path }) => path));
  const inTheWay = files.filter((path) => dirty.has(path));
  return inTheWay.length > 0 ? wouldOverwrite(checkout.cwd, inTheWay) : undefined;
}

async function unfinishedOperation(
  repo: Checkout,
  branch: string,
  checkout: Checkout | undefined,
): Promise<BlockReason | undefined> {
  const operation = isBeingRebased(repo, branch)
    ? 'a rebase'
    : checkout && (await operationInProgress(checkout));
  if (!operation) return undefined;
  return {
    cause: 'checkout',
    reason: `${operation} is in progress on ${branch}`,
    hint: `Finish it or abort it. ${RESUME}`,
  };
}

async function checkoutOnBranch(repo: Checkout, branch: string): Promise<Checkout | undefined> {
  const path = await whereCheckedOut(repo, branch);
  if (path === undefined) return undefined;
  return path === repo.cwd ? repo : (await findCheckout(path, repo.env)).checkout;
}

/**
 * Git runs in its own process group and writes to a file, so it finishes even if the runner is
 * killed. A shell holds it back until its process id is on disk, for the next runner to wait on.
 */
async function runPublisher(
  repo: Checkout,
  checkout: Checkout | undefined,
  folder: string,
  move: BranchMove,
): Promise<number | null> {
  const { branch, from, to } = move;
  const args = checkout
    ? fastForward(move)
    : ['update-ref', '-m', 'tasuki', `refs/heads/${branch}`, to, from];
  const log = openSync(publisherLogPath(folder), 'w');
  const child = spawn('/bin/sh', ['-c', 'read go && exec git "$@"', 'sh', ...args], {
    cwd: (checkout ?? repo).cwd,
    env: { ...repo.env, ...UNATTENDED, GIT_REFLOG_ACTION: 'tasuki' },
    detached: true,
    stdio: ['pipe', log, log],
    timeout: SLOW_GIT_TIMEOUT_MS,
  });
  closeSync(log);
  const exited = once(child, 'exit');
  child.stdin?.on('error', () => {});
  try {
    if (child.pid !== undefined) {
      await writePublication(folder, { version: 1, ...move, publisher: identifyProcess(child.pid) });
      await stageCopies(repo, move);
      child.stdin?.write('go\n');
    }
  } finally {
    child.stdin?.end();
  }
  await exited;
  return child.exitCode;
}

function fastForward({ branch, to }: BranchMove): string[] {
  const settings = ['-c', `branch.${branch}.mergeOptions=`, '-c', 'maintenance.auto=false'];
  const options = [
    '--ff-only',
    '--no-overwrite-ignore',
    '--no-autostash',
    '--no-verify-signatures',
    '--quiet',
  ];
  return [...settings, 'merge', ...options, to];
}

function refusal(branch: string, cwd: string, detail: string): BlockReason {
  const files = Array.from(detail.matchAll(/^\t(.+)$/gm), ([, file = '']) => file);
  if (files.length === 0) {
    return {
      cause: 'checkout',
      reason: `git could not move ${branch} in ${cwd}`,
      hint: `Mend what git reports. ${RESUME}`,
      detail,
    };
  }
  return wouldOverwrite(cwd, files);
}

function wouldOverwrite(cwd: string, files: readonly string[]): BlockReason {
  return {
    cause: 'checkout',
    reason: `landing would overwrite your uncommitted files in ${cwd}: ${files.join(', ')}`,
    hint: `Commit, stash or move them. ${RESUME}`,
  };
}
