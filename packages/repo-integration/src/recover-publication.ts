import { lstatSync, rmSync, type Stats } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Obstacle } from '@tasuki/run-contracts';
import { isRunning, unlessMissing } from '@tasuki/run-system';
import { findCheckout, type Checkout } from './checkout.ts';
import { fieldsOf, git } from './git.ts';
import { listPaths } from './path-matcher.ts';
import {
  forgetPublication,
  readPublication,
  readPublisherLog,
  type PublicationRecord,
} from './publication-record.ts';
import { headOf } from './refs.ts';
import { withScratchIndex } from './scratch-index.ts';
import { ABSENT, changesBetween, pathsOf, stage, stagedChanges, SUBMODULE, type Change } from './trees.ts';
import { removeWithEmptyParents } from './workspace.ts';

/** With these words git gives up before it has written anything. */
const REFUSED =
  /would be (overwritten|removed)|would lose untracked|Not possible to fast-forward|index\.lock': File exists|unmerged files/;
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
): Promise<Obstacle | undefined> {
  const record = readPublication(folder);
  if (!record) return undefined;
  while (isRunning(record.publisher)) await sleep(25, undefined, { signal });
  const log = readPublisherLog(folder);
  // A git that lived to complain of a lock has left none.
  const mayHoldLocks = !log.includes(".lock': File exists");
  const obstacle = REFUSED.test(log) ? undefined : await undo(repo, record, mayHoldLocks);
  if (!obstacle) forgetPublication(folder);
  return obstacle;
}

async function undo(
  repo: Checkout,
  { branch, from, to, checkout: path, startedAt }: PublicationRecord & { startedAt: number },
  mayHoldLocks: boolean,
): Promise<Obstacle | undefined> {
  const checkout = path && statOf(path) ? (await findCheckout(path, repo.env)).checkout : undefined;
  // Git moves the branch last. Once HEAD has moved, the files and the index are not ours to touch.
  const half =
    checkout && (await headOf(checkout)).commit === from ? await survey(checkout, from, to) : undefined;
  const names = ['HEAD', 'ORIG_HEAD', 'AUTO_MERGE', ...(half ? ['index'] : [])];
  const locks = [
    join(repo.commonDir, 'refs/heads', `${branch}.lock`),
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
interface Survey {
  written: Change[];
  staged: Change[];
  /** Files that hold neither side. */
  foreign: Change[];
  lastWrite: number;
}

async function survey(checkout: Checkout, from: string, to: string): Promise<Survey> {
  const changes = (await changesBetween(checkout, from, to)).filter(isOrdinary);
  const onDisk = await hashFiles(checkout, pathsOf(changes));
  const inIndex = new Map((await stagedChanges(checkout, from)).map(({ path, after }) => [path, after.id]));
  const statsOf = ({ path }: Change): Stats | undefined => statOf(join(checkout.cwd, path));
  const isAsBefore = ({ path, before }: Change): boolean =>
    onDisk.get(path) === (before.mode === ABSENT ? undefined : before.id);
  // Git removes a file and makes an empty one before it writes the content.
  const isOurs = (change: Change): boolean =>
    [undefined, change.after.id].includes(onDisk.get(change.path)) || statsOf(change)?.size === 0;
  const written = changes.filter((change) => !isAsBefore(change) && isOurs(change));
  return {
    written,
    staged: changes.filter(({ path, after }) => inIndex.get(path) === after.id),
    foreign: changes.filter((change) => !isAsBefore(change) && !isOurs(change)),
    lastWrite: written.reduce((last, change) => Math.max(last, statsOf(change)?.mtimeMs ?? 0), 0),
  };
}

async function rollBack(
  checkout: Checkout,
  { written, staged, foreign }: Survey,
): Promise<Obstacle | undefined> {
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
  await git(checkout, ['checkout-index', '--index', '-z', '--stdin'], {
    input,
    sheltered: true,
    accept: [1],
  });
  return undefined;
}

/** The ids that git would give these files, filters and links included. Missing ones are left out. */
function hashFiles(checkout: Checkout, paths: string[]): Promise<Map<string, string>> {
  const files = new Set(paths.filter((path) => isFile(join(checkout.cwd, path))));
  return withScratchIndex(checkout, async (site) => {
    await git(site, ['read-tree', '--empty']);
    const input = Array.from(files, (path) => `${path}\0`).join('');
    await git(site, ['update-index', '--add', '--replace', '--info-only', '-z', '--stdin'], { input });
    const lines = fieldsOf(await git(site, ['ls-files', '--stage', '-z']));
    return new Map(lines.map((line) => [line.slice(line.indexOf('\t') + 1), line.split(' ')[1] ?? '']));
  });
}

function isOrdinary({ before, after }: Change): boolean {
  return before.mode !== SUBMODULE && after.mode !== SUBMODULE;
}

function isFile(path: string): boolean {
  return statOf(path)?.isDirectory() === false;
}

function statOf(path: string): Stats | undefined {
  return unlessMissing(() => lstatSync(path));
}
