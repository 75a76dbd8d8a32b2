import type { CandidatesState, Task } from '@tasuki/run-contracts';
import type { PipelineContext } from '../pipeline-context.ts';

/** For a run that begins. Nothing if it has one executor. */
export function planCandidates({ inPlace, emit }: PipelineContext, task: Task): CandidatesState | undefined {
  const { attempts: count = 1, command, documents } = task;
  if (count <= 1) return undefined;
  const unfit = inPlace
    ? 'a run in your checkout'
    : (command && 'a command') || (documents && 'a task with documents');
  if (!unfit) return { count };
  emit({ type: 'notice', message: `${task.id}: ${unfit} gets one attempt, and not ${count}` });
  return undefined;
}
