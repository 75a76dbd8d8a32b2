import type { Checkpoint, RecordKeeper, RepositoryProgress } from '@tasuki/run-contracts';
import { repositoriesOf, worktreesOf } from '@tasuki/run-state-machine';
import { listFolder } from '@tasuki/run-system';
import { qualified } from './names.ts';

/** The files that land, or in place those that have changed. The result is left out. */
export function changedFiles(checkpoint: Checkpoint, records: Pick<RecordKeeper, 'roleOf'>): string[] {
  if (checkpoint.workspace.kind === 'in-place')
    return (checkpoint.changes?.files ?? []).map(({ path }) => path);
  return filesIn(repositoriesOf(checkpoint), 'work').filter((path) => records.roleOf(path) !== 'result');
}

/** Those that were committed as the work, or kept out of it. */
export function filesIn(repositories: readonly RepositoryProgress[], part: 'work' | 'kept'): string[] {
  return repositories.flatMap((progress) =>
    (progress[part]?.files ?? []).map((path) => qualified(progress.name, path)),
  );
}

/** The merges in the extra repositories that have changed. */
export function extraMerges(checkpoint: Checkpoint): { name: string; commit: string }[] {
  return (worktreesOf(checkpoint)?.extras ?? []).flatMap(({ name, merge, work }) =>
    merge.status === 'merged' && work?.files.length !== 0 ? { name, commit: merge.commit } : [],
  );
}

/** Those that have not landed, and whose folder is gone. `rm -r LINK/` leaves an empty one. */
export function lostWorktrees(checkpoint: Checkpoint): RepositoryProgress[] {
  return repositoriesOf(checkpoint).filter(
    ({ merge, worktree }) => merge.status !== 'merged' && listFolder(worktree).length === 0,
  );
}
