import { existsSync, readFileSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import type { Pipeline } from '@tasuki/pipeline-runner';
import { worktreesOf } from '@tasuki/run-state-machine';
import { ScheduleEventLog, TaskFolder, taskKey } from '@tasuki/run-store';
import { unlessUnreadable, writeAtomically } from '@tasuki/run-system';
import type { Board } from '../board/board.ts';

/**
 * Events that belong in git are untracked until their task lands, so `git clean` takes a claim, and the task
 * would start anew. Its worktree has a copy, which this puts back.
 */
export async function restoreClaim(
  id: string,
  { board, pipeline }: { board: Board; pipeline: Pipeline },
): Promise<void> {
  const { checkout, runsDir, schedule } = board.project;
  if (!schedule.eventsInGit || board.stateOf(id) !== 'todo') return;
  const checkpoint = unlessUnreadable(() => new TaskFolder(runsDir, taskKey(id)).readCheckpoint());
  const place = checkpoint && worktreesOf(checkpoint)?.project;
  // On another branch, the events that are missing may be tracked ones.
  if (place?.merge.status !== 'pending' || !(await pipeline.isOnTarget())) return;

  const copies = new ScheduleEventLog(join(place.worktree, relative(checkout, schedule.eventsDir)));
  unlessUnreadable(() => copies.read());
  // No other kind is believed, since an agent can write there.
  const copy = copies.filesOf(id).findLast((path) => /_claim_[\da-f]+\.json$/.test(path));
  const path = copy && join(schedule.eventsDir, basename(copy));
  if (!path || existsSync(path)) return;
  await writeAtomically(path, readFileSync(copy, 'utf8'));
  board.refresh();
}
