import { join } from 'node:path';
import { endOrphansIn, listFolder } from '@tasuki/run-system';
import { TaskFolder } from './task-folder.ts';
import { WorkflowFolder } from './workflow-folder.ts';

/** Ends the programs that killed runners have left, of any task or workflow. */
export async function endOrphans(runsDir: string): Promise<void> {
  const tasks = listFolder(join(runsDir, 'tasks')).map((key) => new TaskFolder(runsDir, key));
  const workflows = listFolder(runsDir).map((name) => new WorkflowFolder(runsDir, name));
  await Promise.all([
    ...tasks.map(({ recordDir, lockPath }) => endOrphansIn(recordDir, lockPath)),
    ...workflows.map(({ processes, lock }) => endOrphansIn(processes, lock)),
  ]);
}
