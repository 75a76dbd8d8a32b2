import { baseOf, localAdditionTest, surveyChanges, worktreeOf } from '@tasuki/repo-integration';
import type { Checkpoint } from '@tasuki/run-contracts';
import { qualified, type TaskRun } from './task-run.ts';

/** The files that land, or in place those that have changed. Records are left out. */
export function changedFiles({ checkpoint, paths }: TaskRun): string[] {
  const { inPlace, changes, repositories } = checkpoint;
  if (inPlace) return (changes?.files ?? []).map(({ path }) => path);
  return repositories
    .flatMap(({ name, work }) => (work?.files ?? []).map((path) => qualified(name, path)))
    .filter((path) => path !== paths?.result);
}

export function productMerges({ repositories }: Checkpoint): { name: string; commit: string }[] {
  return repositories
    .slice(0, -1)
    .flatMap(({ name, merge, work }) =>
      merge.status === 'merged' && work?.files.length !== 0 ? { name, commit: merge.commit } : [],
    );
}

/** Notes for the evidence what the worktrees hold now, whether or not it will land. */
export async function noteWorktreeChanges(run: TaskRun): Promise<void> {
  const { paths } = run;
  if (!paths || !run.home) return;
  const changes: NonNullable<Checkpoint['changes']> = { files: [], summary: '' };
  for (const space of run.spaces) {
    const [{ name }, isLocal] = [space.progress, localAdditionTest(space)];
    const { files, summary } = await surveyChanges(
      worktreeOf(space),
      baseOf(space),
      (change) => !isLocal(change) && !paths.isRecord(qualified(name, change.path)),
    );
    changes.files.push(...files.map(({ path, status }) => ({ path: qualified(name, path), status })));
    changes.summary = [changes.summary, summary].filter(Boolean).join('\n');
  }
  run.update({ changes });
}
