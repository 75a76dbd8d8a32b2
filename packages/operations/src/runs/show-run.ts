import type { Question } from '@tasuki/run-contracts';
import { viewRun, type RunView } from '@tasuki/run-store';
import { refuseUnknownOptions } from '@tasuki/run-system';
import { PLACE_KEYS, type Place } from '../project/options.ts';
import { inspectWorkflowRun } from '../workflows/inspect-workflow.ts';
import { listCurrentRuns, type CurrentRun } from './current-runs.ts';
import { findRun } from './find-run.ts';

export interface RunDetails {
  run: CurrentRun;
  /** Its calls, stages, messages and cost. */
  view: RunView;
  /** Those that wait for an answer. */
  questions: readonly Question[];
}

/** What a run did, what it cost and what it needs. `id` is a run's or a task's. Default: the newest run. */
export async function showRun(id?: string, options: Place = {}): Promise<RunDetails> {
  refuseUnknownOptions('showRun', options, PLACE_KEYS);
  const run = findRun(await listCurrentRuns(options), id);
  const mayAsk = run.kind === 'workflow' && (run.status === 'paused' || run.status === 'running');
  return {
    run,
    view: viewRun(run),
    questions: mayAsk ? inspectWorkflowRun(run.runId, options).questions : [],
  };
}
