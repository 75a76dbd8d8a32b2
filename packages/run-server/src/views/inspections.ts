import { statSync } from 'node:fs';
import { inspectWorkflowRun } from '@tasuki/operations';
import { describeWorkflowRun, type WorkflowFolder } from '@tasuki/run-store';
import type { RunInspection } from '@tasuki/workflow-runner';
import type { Readings } from './readings.ts';

export type Inspect = (folder: WorkflowFolder) => Promise<RunInspection>;

/** An inspection reads a whole journal, so it is repeated only when it may come out otherwise. */
export function sharedInspections(cwd: string, readings: Readings): Inspect {
  const readers = new Map<string, () => Promise<RunInspection>>();
  return (folder) => {
    const read = readers.get(folder.runId) ?? readings.of(inspector(cwd, folder));
    readers.set(folder.runId, read);
    return read();
  };
}

function inspector(cwd: string, folder: WorkflowFolder): () => RunInspection {
  let last: { stamp: string; run: RunInspection } | undefined;
  return () => {
    const stamp = `${describeWorkflowRun(folder).status} ${statSync(folder.journal).size}`;
    // An answer closes a question without touching the journal.
    if (last?.stamp !== stamp || last.run.questions.length > 0)
      last = { stamp, run: inspectWorkflowRun(folder.runId, { cwd }) };
    return last.run;
  };
}
