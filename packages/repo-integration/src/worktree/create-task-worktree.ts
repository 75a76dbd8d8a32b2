import { join } from 'node:path';
import type { CommandRunner, RepositoryProgress } from '@tasuki/run-contracts';
import { refuseUnknownOptions } from '@tasuki/run-system';
import type { Checkout } from '../git/checkout.ts';
import type { Repository } from '../git/repository.ts';
import type { TaskWorktree } from './task-worktree.ts';

/** Where a task's progress is saved: in a file of its own, or as a part of the caller's state. */
export interface ProgressStore {
  /** As last recorded. */
  read(): RepositoryProgress;
  /** Resolves once the change is on disk. */
  record(change: Partial<RepositoryProgress>): Promise<void>;
}

export interface TaskWorktreeOptions {
  /** `linked`: a git worktree. `agent`: a link to a warm folder, which the next task gets. Default: `private`, a repository of its own. */
  kind?: 'private' | 'linked' | 'agent';
  /** Where changes that do not land are kept. Default: under `refs/tasuki/kept/`, by the branch's name. */
  keptRef?: string;
  /** Where new files that git ignores are put. Default: in the repository's git folder. */
  asideDir?: string;
  /** Where running hooks are noted, so that the next process can end them. Default: as for `asideDir`. */
  recordDir?: string;
  /** Tells the caller's own new files in the worktree, which are neither committed nor removed. Default: none. */
  isRecord?: (path: string) => boolean;
  /** Is told where something has been put. */
  onNotice?: (message: string) => void;
  /** Starts the git commands that run commit hooks or fetch submodules. Default: `localCommands`. */
  commands?: CommandRunner;
  signal?: AbortSignal;
}

/** What the steps of one task act on. Runs no git and writes nothing: `prepareTaskWorktree` makes the folder. */
export function createTaskWorktree(
  repo: Repository,
  store: ProgressStore,
  options: TaskWorktreeOptions = {},
): TaskWorktree {
  refuseUnknownOptions('createTaskWorktree', options, {
    kind: true,
    keptRef: true,
    asideDir: true,
    recordDir: true,
    isRecord: true,
    onNotice: true,
    commands: true,
    signal: true,
  });
  const { branch } = store.read();
  const {
    kind = 'private',
    keptRef = `refs/tasuki/kept/${encodeURIComponent(branch)}/changes`,
    asideDir = join(stateFolderOf(repo, branch), 'aside'),
    recordDir = join(stateFolderOf(repo, branch), 'processes'),
    isRecord = () => false,
    onNotice = () => {},
    commands,
    signal,
  } = options;
  return {
    repo,
    kind,
    get progress(): RepositoryProgress {
      return store.read();
    },
    record: (change) => store.record(change),
    keptRef,
    asideDir,
    recordDir,
    isRecord,
    onNotice,
    commands,
    signal,
  };
}

/** In git's folder, so that it never shows as a change, and outlasts the worktree. */
export function stateFolderOf({ commonDir }: Checkout, branch: string): string {
  return join(commonDir, 'tasuki/branches', encodeURIComponent(branch));
}
