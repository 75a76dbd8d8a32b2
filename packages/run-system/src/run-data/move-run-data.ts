import {
  cpSync,
  existsSync,
  lstatSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmdirSync,
  rmSync,
  symlinkSync,
} from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { TasukiError } from '@tasuki/run-contracts';
import { hasErrorCode, unlessMissing } from '../files/error-code.ts';
import { listFolder } from '../files/list-folder.ts';
import { isInside } from '../files/real-path.ts';
import { unwritable } from '../files/storage-fault.ts';
import { writeAtomically } from '../files/write-atomically.ts';
import { describeOwner, lockOwner, type LockOwner } from '../locks/lock.ts';
import { waitForLock } from '../locks/slots.ts';
import { ignoreLink, makeRunsDir, runDataPlaces, type RunDataPlaces } from './runs-dir.ts';

type Places = Required<RunDataPlaces>;

/**
 * Moves run data out of the checkout, where version 0.1.0 kept it. A command that writes calls this before it
 * opens the project. Each step can be done again, so the next call finishes what a kill has cut short.
 */
export async function moveRunData(cwd: string = process.cwd()): Promise<void> {
  // Whoever opens the project names that fault.
  if (!existsSync(cwd)) return;
  const { inGit, ...rest } = runDataPlaces(cwd);
  if (inGit === undefined) return;
  const places = { ...rest, inGit };
  if (isLeftToMove(places)) await moveInTurn(places);
  if (!existsSync(inGit)) return;
  await renameWorktrees(places);
  makeRunsDir({ checkout: places.main, runsDir: inGit });
}

function isLeftToMove({ inCheckout, inGit }: Places): boolean {
  const found = unlessMissing(() => lstatSync(inCheckout));
  return found?.isSymbolicLink() ? existsSync(inCheckout) && !existsSync(inGit) : !!found?.isDirectory();
}

async function moveInTurn(places: Places): Promise<void> {
  const { main, inCheckout, inGit } = places;
  let lock;
  try {
    lock = await waitForLock(`${inGit}.lock`, { actor: 'the move of the run data' });
    if (!isLeftToMove(places)) return;
    const user = livingUserOf(inCheckout);
    if (user) throw busyWith(user, inCheckout);
    ignoreLink(main);
    // A link of the user's own keeps the data on the disk that they chose.
    if (lstatSync(inCheckout).isSymbolicLink()) symlinkSync(realpathSync(inCheckout), inGit);
    else mergeInto(inGit, inCheckout);
  } catch (cause) {
    // While there is one folder, as when it is in use or is a mount point, it serves where it is.
    if (existsSync(inGit)) throw cause instanceof TasukiError ? cause : unwritable(inCheckout, cause);
  } finally {
    lock?.release();
  }
}

function livingUserOf(runsDir: string): LockOwner | undefined {
  const locks = listFolder(join(runsDir, 'locks'), { recursive: true })
    .filter((path) => basename(path) === 'owner.json')
    .map((path) => join('locks', dirname(path)));
  const ofWorkflows = listFolder(runsDir).map((name) => join(name, 'lock'));
  return [...locks, ...ofWorkflows].map((path) => lockOwner(join(runsDir, path))).find(Boolean);
}

function busyWith(user: LockOwner, folder: string): TasukiError {
  return new TasukiError('busy', `${describeOwner(user)} keeps run data of its own in ${folder}`, {
    hint: 'It is probably an older Tasuki. Wait for it to end, or stop it.',
  });
}

/** Both exist if an older Tasuki has run while the link was gone. Of two files, the old place's is kept beside the other. */
function mergeInto(to: string, from: string): void {
  const there = lstatSync(to, { throwIfNoEntry: false });
  if (!there) move(from, to);
  else if (!lstatSync(from).isDirectory() || there.isFile() || existsSync(join(from, '.git')))
    move(from, `${to}.from-checkout-${Date.now()}`);
  else {
    for (const name of listFolder(from)) mergeInto(join(to, name), join(from, name));
    rmdirSync(from);
  }
}

function move(from: string, to: string): void {
  try {
    renameSync(from, to);
  } catch (error) {
    if (!hasErrorCode(error, 'EXDEV')) throw error;
    const draft = `${to}.copying`;
    rmSync(draft, { recursive: true, force: true });
    cpSync(from, draft, { recursive: true, verbatimSymlinks: true, preserveTimestamps: true });
    renameSync(draft, to);
    rmSync(from, { recursive: true });
  }
}

/**
 * Git would prune a worktree that it knows only through the link, once that is gone. `git worktree repair`
 * cannot be used: in a copy of a repository, it rewrites the original's records.
 */
async function renameWorktrees({ inCheckout, inGit }: Places): Promise<void> {
  const gitDir = dirname(inGit);
  const records = existsSync(join(gitDir, 'commondir')) ? dirname(gitDir) : join(gitDir, 'worktrees');
  for (const name of listFolder(join(inGit, 'worktrees')).length > 0 ? listFolder(records) : []) {
    const record = join(records, name, 'gitdir');
    const path = resolve(records, name, unlessMissing(() => readFileSync(record, 'utf8').trim()) ?? '');
    if (isInside(inCheckout, path))
      await writeAtomically(record, `${join(inGit, relative(inCheckout, path))}\n`);
  }
}
