import { lstatSync, rmSync, type Stats } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Obstacle } from '@tasuki/run-contracts';
import { isRunning, unlessMissing } from '@tasuki/run-system';
import { findCheckout, type Checkout } from './checkout.ts';
import { fieldsOf, git } from './git.ts';
import { listPaths } from './path-matcher.ts';
import { forgetPublication, readPublication, readPublisherLog } from './publication-record.ts';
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
  if (!REFUSED.test(log)) {
    const { branch, from, to, startedAt } = record;
    const checkout =
      record.checkout && statOf(record.checkout)
        ? (await findCheckout(record.checkout, repo.env)).checkout
        : undefined;
    const changes = (await changesBetween(repo, from, to)).filter(isOrdinary);
    // A git that lived to complain of a lock did not leave it.
    if (!log.includes(".lock': File exists")) clearLocks(repo, checkout, { branch, startedAt, changes });
    const head = checkout && (await headOf(checkout));
    const obstacle = checkout && head?.commit === from ? await rollBack(checkout, from, changes) : undefined;
    if (obstacle) return obstacle;
  }
  forgetPublication(folder);
  return undefined;
}

/** A lock is the publisher's if it dates from the time in which the publisher was writing. */
function clearLocks(
  repo: Checkout,
  checkout: Checkout | undefined,
  { branch, startedAt, changes }: { branch: string; startedAt: number; changes: Change[] },
): void {
  const locks = [join(repo.commonDir, 'refs/heads', `${branch}.lock`)];
  let lastWrite = startedAt;
  if (checkout) {
    locks.push(
      ...['index', 'HEAD', 'ORIG_HEAD', 'AUTO_MERGE'].map((name) => join(checkout.gitDir, `${name}.lock`)),
    );
    for (const { path } of changes)
      lastWrite = Math.max(lastWrite, statOf(join(checkout.cwd, path))?.mtimeMs ?? 0);
  }
  for (const lock of locks) {
    const time = statOf(lock)?.mtimeMs;
    if (time !== undefined && time >= startedAt && time <= lastWrite + LOCK_WINDOW_MS)
      rmSync(lock, { force: true });
  }
}

async function rollBack(checkout: Checkout, from: string, changes: Change[]): Promise<Obstacle | undefined> {
  const onDisk = await hashFiles(checkout, pathsOf(changes));
  const differing = changes.filter(
    ({ path, before }) => onDisk.get(path) !== (before.mode === ABSENT ? undefined : before.id),
  );
  // Git removes a file and makes an empty one before it writes the content.
  const isOurs = ({ path, after }: Change): boolean =>
    !onDisk.has(path) || onDisk.get(path) === after.id || statOf(join(checkout.cwd, path))?.size === 0;
  const [written, foreign] = [differing.filter(isOurs), differing.filter((change) => !isOurs(change))];
  if (foreign.length > 0) {
    return {
      cause: 'checkout',
      reason: `a landing in ${checkout.cwd} was cut short, and these files now hold neither the old content nor the new: ${listPaths(pathsOf(foreign))}`,
      hint: 'Save what you need of them, and put them back as they are in HEAD. Then resume.',
    };
  }
  const staged = new Map((await stagedChanges(checkout, from)).map(({ path, after }) => [path, after.id]));
  await stage(
    checkout,
    changes.filter(({ path, after }) => staged.get(path) === after.id),
    'before',
  );
  for (const { path } of written.filter((change) => onDisk.has(change.path)))
    removeWithEmptyParents(checkout.cwd, path);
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
  const files = new Set(paths.filter((path) => statOf(join(checkout.cwd, path))?.isDirectory() === false));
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

function statOf(path: string): Stats | undefined {
  return unlessMissing(() => lstatSync(path));
}
