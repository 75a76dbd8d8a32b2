import { mkdirSync, realpathSync, rmSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { TasukiError, type CommandRunner } from '@tasuki/run-contracts';
import { readStored, refuseUnknownOptions, writeAtomically, type StoredFormat } from '@tasuki/run-system';
import * as z from 'zod';
import { findCheckout, noCommitYet, type Checkout } from '../git/checkout.ts';
import { withUsersDriverScripts } from '../git/driver-scripts.ts';
import { deleteBranch, tipOf } from '../git/refs.ts';
import { readStatus } from '../git/status.ts';
import type { Supervision } from '../git/supervised-git.ts';
import { stateFolderOf } from './create-task-worktree.ts';
import type { Folder } from './folder.ts';
import { keepIgnoredFiles } from './ignored-files.ts';
import { collectHead, collectSideWork } from './inner-git.ts';
import { findFolder, openFolder, removeFolder, reopenFolder } from './place.ts';
import { localFilesOf, type WorktreeSetUp } from './set-up.ts';
import { dirtySubmodules } from './submodules.ts';

export interface ScratchWorktree {
  path: string;
  branch: string;
  /** The same subfolder as the `cwd` that it was opened from. */
  cwd: string;
  /** For Tasuki's own git. */
  folder: Folder;
  /** Removes the worktree and its branch unless there are changed files, new files or new commits. */
  removeIfUntouched(): Promise<boolean>;
}

export interface ScratchOptions {
  cwd: string;
  path: string;
  branch: string;
  env?: NodeJS.ProcessEnv;
  /** `agent` makes `path` a link to a warm folder. Default: `private`. */
  kind?: 'private' | 'agent';
  setUp?: WorktreeSetUp;
  /** Where ignored files go when it is removed. Default: in the repository's git folder. */
  asideDir?: string;
  /** Where running programs are noted. Default: as for `asideDir`. */
  recordDir?: string;
  onNotice?: (message: string) => void;
  commands?: CommandRunner;
  signal?: AbortSignal;
}

const START_FILE = 'tasuki-start.json';
const START: StoredFormat<{ commit: string }> = {
  name: 'record of the worktree’s start',
  version: 1,
  schema: z.object({ version: z.literal(1), commit: z.string() }),
  remedy: 'Delete the file.',
};

/** A private repository from HEAD for one agent call. One that a killed run left is adopted with its files. */
export async function openScratchWorktree(options: ScratchOptions): Promise<ScratchWorktree> {
  refuseUnknownOptions('openScratchWorktree', options, {
    cwd: true,
    path: true,
    branch: true,
    env: true,
    kind: true,
    setUp: true,
    asideDir: true,
    recordDir: true,
    onNotice: true,
    commands: true,
    signal: true,
  });
  const { checkout: found, head } = await findCheckout(options.cwd, options.env ?? process.env);
  if (!head) throw noCommitYet(found);
  const checkout = await withUsersDriverScripts(found);
  const { branch, commands, signal, onNotice = () => {} } = options;
  const own = stateFolderOf(checkout, branch);
  const { asideDir = join(own, 'aside'), recordDir = join(own, 'processes') } = options;
  const [path, supervision] = [resolve(options.path), { recordDir, commands, signal }];

  const folder =
    (await reopenFolder(checkout, { path, branch })) ??
    (await makeFolder(checkout, { ...options, path }, head, supervision));
  const start = await rememberStart(folder, head);
  const cwd = join(folder.cwd, relative(checkout.cwd, realpathSync(options.cwd)));
  mkdirSync(cwd, { recursive: true });
  return {
    path,
    branch,
    cwd,
    folder,
    removeIfUntouched: async () => {
      if (!findFolder(checkout, path) || !(await isUntouched(folder, branch, start, supervision)))
        return false;
      await keepIgnoredFiles(folder, { asideDir, onNotice });
      rmSync(join(folder.gitDir, START_FILE));
      await removeFolder(checkout, path);
      await deleteBranch(checkout, branch, start);
      return true;
    },
  };
}

async function makeFolder(
  checkout: Checkout,
  { path, branch, kind = 'private', setUp = { copy: [] } }: ScratchOptions,
  head: string,
  supervision: Supervision,
): Promise<Folder> {
  // The branch of a folder that was deleted may hold commits.
  const tip = await tipOf(checkout, branch);
  const made = await openFolder(checkout, { kind, path, branch, commit: tip ?? head, setUp }, supervision);
  if (!('cause' in made)) {
    rmSync(join(made.gitDir, START_FILE), { force: true });
    return made;
  }
  await removeFolder(checkout, path);
  if (!tip) await deleteBranch(checkout, branch, head);
  throw new TasukiError('invalid_config', [made.reason, made.detail].filter(Boolean).join('\n'), {
    hint: made.hint,
  });
}

/** The user's HEAD may have moved on by the time the worktree is adopted. */
async function rememberStart({ gitDir }: Checkout, head: string): Promise<string> {
  const file = join(gitDir, START_FILE);
  const known = readStored(START, file);
  if (!known) await writeAtomically(file, JSON.stringify({ version: START.version, commit: head }));
  return known?.commit ?? head;
}

/** On the way, its commits reach the branch in the user's repository. */
async function isUntouched(
  folder: Folder,
  branch: string,
  start: string,
  supervision: Supervision,
): Promise<boolean> {
  const { commit } = await collectHead(folder);
  if (commit !== start || (await tipOf(folder, branch)) !== start) return false;
  const local = localFilesOf(folder);
  const status = await readStatus(folder);
  if (status.some(({ state, path }) => state === 'changed' || !local.has(path))) return false;
  const submodules = await dirtySubmodules(folder, supervision, { orMoved: true });
  return submodules.every((path) => local.has(path)) && (await collectSideWork(folder)).length === 0;
}
