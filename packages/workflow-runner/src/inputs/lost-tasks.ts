import type { Project } from '@tasuki/run-options';
import type { History } from '../replay/history.ts';
import type { TaskValue } from '../verbs/task-value.ts';

type MergedTask = Extract<TaskValue, { status: 'done' }>;

export interface LostTask {
  /** What has become of its work. */
  reason: string;
  files: string[];
}

/** By their calls' `content`, the run's merged tasks whose work someone else has taken off the target. */
export async function findLostTasks(history: History, project: Project): Promise<Map<string, LostTask>> {
  const lost = new Map<string, LostTask>();
  const merged = [...(history.landed as Map<string, MergedTask>)].filter(([, { branch }]) => !branch);
  // Under `land: pr` the checkout is not the target.
  if (merged.length === 0 || project.pipeline.forge) return lost;

  const { whereIsWork, openLandings } = await import('@tasuki/pipeline-runner');
  const landings = await openLandings(project.checkout, project.env);
  const known = new Map(merged.map(([, { id, commit }]) => [id, commit]));
  await landings.refresh({ ids: new Set(known.keys()), known });
  for (const [content, task] of merged) {
    const landing = landings.all.get(task.id);
    const reason = landing && whereIsWork(landing);
    if (reason && !isUndoneByScript(history, content))
      lost.set(content, { reason, files: task.changedFiles });
  }
  return lost;
}

/**
 * A script may try a task's work and take it back, and its replay must then go as the first run did. Only a
 * command can do that, and a run with commands knows when someone else last changed the repository.
 */
function isUndoneByScript({ calls, files: { tree } }: History, content: string): boolean {
  const call = [...calls.values()].find(
    ({ issued, settled }) =>
      issued.kind === 'task' && issued.content === content && settled && !settled.failure,
  );
  return tree !== undefined && tree.changedAt < (call?.settled?.order ?? -1);
}
