import { readFileSync, rmSync, type Stats } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { TasukiError, type BlockReason } from '@tasuki/run-contracts';
import { isRunning } from '@tasuki/run-system';
import { findCheckout, type Checkout } from '../git/checkout.ts';
import { complaintOf, isContention, runGit } from '../git/git.ts';
import { hashFiles, isFile, statOf } from '../git/hash-files.ts';
import { LOCK_TEXT, MOVED, SWITCHED } from './publisher.ts';
import { settleCopies } from './record-copies.ts';
import { listPaths } from '../commit/path-matcher.ts';
import {
  forgetPublication,
  readPublication,
  readPublisherLog,
  type PublicationRecord,
} from './publication-record.ts';
import { branchLocksOf, headOf, readGitFile } from '../git/refs.ts';
import {
  ABSENT,
  changesBetween,
  pathsOf,
  stage,
  stagedChanges,
  SUBMODULE,
  type FileChange,
} from '../git/trees.ts';
import { removeWithEmptyParents } from '../worktree/task-worktree.ts';

/** With these words git gives up before it has written anything. */
const REFUSED =
  /would be (overwritten|removed)|would lose untracked|Not possible to fast-forward|index\.lock': File exists|unmerged files|not uptodate|resolve your current index/;
/** The longest that git goes without writing anything while it takes a lock. */
const LOCK_WINDOW_MS = 5_000;

/**
 * Waits for an earlier publisher. If that died halfway, removes the locks that it left and puts the
 * files that it wrote back as they were. A file that holds anything else is the user's.
 */
export async function recoverPublication(
  repo: Checkout,
  folder: string,
  signal?: AbortSignal,
): Promise<BlockReason | undefined> {
  const record = readPublication(folder);
  if (!record) return undefined;
  while (isRunning(record.publisher)) await sleep(25, undefined, { signal });
  const log = readPublisherLog(folder);
  const path = record.checkout ?? repo.cwd;
  const site = path === repo.cwd ? repo : statOf(path) && (await findCheckout(path, repo.env)).checkout;
  // The publisher's own lock goes last, since it keeps the rest from being anybody else's.
  if (site && readGitFile(site.gitDir, 'index.lock') === LOCK_TEXT)
    for (const name of ['index.tasuki', 'index.tasuki.lock', 'index.lock'])
      rmSync(join(site.gitDir, name), { force: true });
  // A git that lived to complain of a lock, or to move the branch, has left none.
  const mayHoldLocks = !isContention(log) && !log.endsWith(MOVED);
  const isUntouched = REFUSED.test(log) || log.endsWith(SWITCHED);
  const checkout = record.checkout === undefined ? undefined : site;
  const problem = isUntouched ? undefined : await undo(repo, checkout, record, mayHoldLocks);
  if (problem) return problem;
  await settleCopies(repo, record);
  forgetPublication(folder);
  return undefined;
}

async function undo(
  repo: Checkout,
  checkout: Checkout | undefined,
  { branch, from, to, startedAt, copies }: PublicationRecord & { startedAt: number },
  mayHoldLocks: boolean,
): Promise<BlockReason | undefined> {
  // Git moves the branch last. Once HEAD has moved, the files and the index are not ours to touch.
  const half =
    checkout && (await headOf(checkout)).commit === from
      ? await inspectFastForward(checkout, { from, to, copies })
      : undefined;
  // Version 0.1.0 landed with `git merge`, which takes these.
  const names = ['ORIG_HEAD', 'AUTO_MERGE', ...(half ? ['index'] : [])];
  const locks = [
    ...branchLocksOf(repo, branch, checkout),
    ...(checkout ? names.map((name) => join(checkout.gitDir, `${name}.lock`)) : []),
  ];
  const endedBy = Math.max(startedAt, half?.lastWrite ?? 0) + LOCK_WINDOW_MS;
  const ours = locks.filter((lock) => {
    const time = statOf(lock)?.mtimeMs ?? -Infinity;
    return mayHoldLocks && time >= startedAt && time <= endedBy;
  });
  for (const lock of ours) rmSync(lock, { force: true });
  const hadBegun = half && ours.length + half.written.length + half.staged.length > 0;
  return checkout && hadBegun ? rollBack(checkout, half) : undefined;
}

/** How far a fast-forward got. */
interface PartialFastForward {
  written: FileChange[];
  staged: FileChange[];
  /** Files that hold neither side. */
  foreign: FileChange[];
  lastWrite: number;
}

async function inspectFastForward(
  checkout: Checkout,
  { from, to, copies = {} }: Pick<PublicationRecord, 'from' | 'to' | 'copies'>,
): Promise<PartialFastForward> {
  const changes = (await changesBetween(checkout, from, to)).filter(
    (change) => isOrdinary(change) && !Object.hasOwn(copies, change.path),
  );
  const onDisk = await hashFiles(checkout, pathsOf(changes));
  const inIndex = new Map((await stagedChanges(checkout, from)).map(({ path, after }) => [path, after.id]));
  const statsOf = ({ path }: FileChange): Stats | undefined => statOf(join(checkout.cwd, path));
  const isAsBefore = ({ path, before }: FileChange): boolean =>
    onDisk.get(path) === (before.mode === ABSENT ? undefined : before.id);
  const [written, foreign]: [FileChange[], FileChange[]] = [[], []];
  for (const change of changes.filter((one) => !isAsBefore(one))) {
    const isOurs =
      [undefined, change.after.id].includes(onDisk.get(change.path)) || (await isCutShort(checkout, change));
    (isOurs ? written : foreign).push(change);
  }
  return {
    written,
    staged: changes.filter(({ path, after }) => inIndex.get(path) === after.id),
    foreign,
    lastWrite: written.reduce((last, change) => Math.max(last, statsOf(change)?.mtimeMs ?? 0), 0),
  };
}

/** A kill or a full disk leaves the start of the new content, or of the old if it was being put back. */
async function isCutShort(checkout: Checkout, { path, before, after }: FileChange): Promise<boolean> {
  const file = join(checkout.cwd, path);
  if (!statOf(file)?.isFile()) return false;
  const start = readFileSync(file, 'latin1');
  for (const { id } of [after, before].filter(({ mode }) => mode !== ABSENT)) {
    const show = ['cat-file', '--filters', `--path=${path}`, id];
    if ((await runGit(checkout, show, { encoding: 'latin1' })).stdout.startsWith(start)) return true;
  }
  return false;
}

async function rollBack(
  checkout: Checkout,
  { written, staged, foreign }: PartialFastForward,
): Promise<BlockReason | undefined> {
  if (foreign.length > 0) {
    return {
      cause: 'checkout',
      reason: `a landing in ${checkout.cwd} was cut short, and these files now hold neither the old content nor the new: ${listPaths(pathsOf(foreign))}`,
      hint: 'Save what you need of them, and put them back as they are in HEAD. Then resume.',
    };
  }
  await stage(checkout, staged, 'before');
  for (const { path } of written) {
    if (isFile(join(checkout.cwd, path))) removeWithEmptyParents(checkout.cwd, path);
  }
  const input = written.flatMap(({ path, before }) => (before.mode === ABSENT ? [] : `${path}\0`)).join('');
  // Exit 1 is for a file outside a sparse checkout, which was never there.
  const result = await runGit(checkout, ['checkout-index', '--index', '-z', '--stdin'], {
    input,
    ownProcessGroup: true,
    accept: [1],
  });
  if (/unable to (create|write)/.test(result.stderr)) {
    throw new TasukiError('git_failed', `git could not undo half a landing: ${complaintOf(result)}`, {
      hint: `Mend what git reports in ${checkout.cwd}, then resume.`,
    });
  }
  return undefined;
}

function isOrdinary({ before, after }: FileChange): boolean {
  return before.mode !== SUBMODULE && after.mode !== SUBMODULE;
}
