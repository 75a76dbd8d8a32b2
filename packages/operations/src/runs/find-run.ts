import { TasukiError } from '@tasuki/run-contracts';
import { suggest } from '@tasuki/run-options';
import type { RunListing } from '@tasuki/run-store';
import { isBackgroundRunId } from './background-runs.ts';

/** By a run's id or a task's. With no id, the newest. */
export function findRun<Run extends RunListing>(runs: readonly Run[], id: string | undefined): Run {
  const found = id === undefined ? runs[0] : runs.find((run) => idsOf(run).includes(id));
  if (found) return found;
  if (id === undefined) throw new TasukiError('not_found', 'this project has no runs yet');
  if (isBackgroundRunId(id)) {
    throw new TasukiError('not_found', `${id} has no record of its own: each of its tasks is a run`, {
      hint: `See "tasuki runs list", or "tasuki runs logs ${id}".`,
    });
  }
  throw new TasukiError('not_found', `unknown run "${id}"`, {
    hint: runs.length > 0 ? suggest(id, runs.flatMap(idsOf)) : 'This project has no runs.',
  });
}

function idsOf({ kind, name, runId }: RunListing): string[] {
  return kind === 'task' ? [name, runId] : [runId];
}
