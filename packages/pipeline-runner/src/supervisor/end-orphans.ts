import { join } from 'node:path';
import { endOrphansInPools } from '@tasuki/repo-integration';
import { TaskFolder, WorkflowFolder } from '@tasuki/run-store';
import { endOrphansIn, listFolder } from '@tasuki/run-system';

/** Ends the programs that killed runners have left, of any task or workflow. */
export async function endOrphans(project: {
  runsDir: string;
  pipeline?: { worktree: { baseDir: string } };
}): Promise<void> {
  const { runsDir, pipeline } = project;
  const tasks = listFolder(join(runsDir, 'tasks')).map((key) => new TaskFolder(runsDir, key));
  const workflows = listFolder(runsDir).map((name) => new WorkflowFolder(runsDir, name));
  await Promise.all([
    ...tasks.map(({ recordDir, lockPath }) => endOrphansIn(recordDir, lockPath)),
    ...workflows.map(({ processes, lock }) => endOrphansIn(processes, lock)),
    pipeline && endOrphansInPools(pipeline.worktree.baseDir),
  ]);
}
