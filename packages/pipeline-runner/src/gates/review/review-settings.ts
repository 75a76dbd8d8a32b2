import type { AgentReview, Checkpoint, ReviewSettings, Task, TaskSettings } from '@tasuki/run-contracts';
import { treesOf, worktreesOf } from '@tasuki/run-state-machine';

/** Nothing if no agent reviews the task. A command's exit code is its verdict. */
export function reviewSettingsOf({
  task,
  settings,
}: {
  task: Pick<Task, 'review' | 'command'>;
  settings: Pick<TaskSettings, 'review'>;
}): ReviewSettings | undefined {
  return task.command || task.review === false ? undefined : (task.review ?? settings.review);
}

/** What a reviewer has said of the work as it is now. */
export function currentReview(checkpoint: Checkpoint): AgentReview | undefined {
  const isCurrent = (content: string): boolean => !worktreesOf(checkpoint) || content === treesOf(checkpoint);
  const review = checkpoint.reviews?.findLast(({ content, partsRead }) => !partsRead && isCurrent(content));
  return review && { agent: review.agent, findings: review.findings };
}
