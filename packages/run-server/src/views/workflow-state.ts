import { inspectWorkflowRun } from '@tasuki/operations';
import type { RunInspection } from '@tasuki/workflow-runner';
import { excerptOf } from './excerpts.ts';
import type { Excerpt, Offer } from '../protocol.ts';

export function offerFor(run: Pick<RunInspection, 'runId' | 'status' | 'questions'>): Offer {
  const { runId: id, status, questions } = run;
  if (status === 'completed') return { actions: [] };
  if (status === 'running') return { actions: [{ type: 'cancel', kind: 'workflow', id }], questions };
  // A run that is parked on a question would only ask it again. The answer resumes it.
  const isParked = status === 'paused' && questions.length > 0;
  return { actions: isParked ? [] : [{ type: 'resume', kind: 'workflow', id }], questions };
}

/** Empty until the script has returned something. */
export function readResult({ cwd }: { cwd: string }, runId: string): Excerpt {
  return excerptOf(inspectWorkflowRun(runId, { cwd }).result ?? '');
}
