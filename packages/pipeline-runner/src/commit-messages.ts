import type { CommitMessages } from '@tasuki/run-contracts';
import { subjectOf } from './landed-tasks.ts';
import type { TaskRun } from './task-run.ts';

export function commitMessagesOf({ task, spaces }: TaskRun): CommitMessages {
  if (task.commits) return task.commits;
  const isUnchanged = spaces.every(({ progress }) => progress.work?.files.length === 0);
  const about = (verb: string): string => subjectOf(`${verb} task ${task.id}: ${task.title}`);
  return {
    start: about('Start'),
    work: subjectOf(task.title),
    records: about('Record'),
    merge: about(isUnchanged ? 'No change for' : 'Merge'),
    product: subjectOf(task.title),
  };
}
