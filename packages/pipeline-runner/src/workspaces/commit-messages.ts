import type { CommitMessages, StepContext } from '@tasuki/run-contracts';
import { repositoriesOf } from '@tasuki/run-state-machine';
import { singleLine } from '@tasuki/run-system';
import { clipEnd } from '../text/clip.ts';

export function commitMessagesOf(context: StepContext): CommitMessages {
  const { task } = context;
  if (task.commits) return task.commits;
  const isUnchanged = repositoriesOf(context.checkpoint()).every(({ work }) => work?.files.length === 0);
  const about = (verb: string): string => subjectOf(`${verb} task ${task.id}: ${task.title}`);
  return {
    start: about('Start'),
    work: subjectOf(task.title),
    records: about('Record'),
    merge: about(isUnchanged ? 'No change for' : 'Merge'),
    product: subjectOf(task.title),
  };
}

/** One line that no title can turn into a body or a trailer. */
export function subjectOf(text: string): string {
  return clipEnd(singleLine(text), 100) || 'Apply a task';
}
