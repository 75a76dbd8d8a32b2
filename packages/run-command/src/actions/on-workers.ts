import { placementOf, type PlacementChoice } from '@tasuki/run-contracts';
import type { AnyRunMode, Project } from '@tasuki/run-options';
import { listTaskRuns, type TaskRunListing } from '@tasuki/run-store';
import { Board } from '@tasuki/schedule-runner';
import type { Session } from '../session.ts';
import { inProject, type ProjectFlags } from './in-project.ts';
import { connectWorkers } from './temporal.ts';

export type PlacementFlags = ProjectFlags & PlacementChoice & { dryRun?: boolean };

/**
 * Gives `act` the project with the workers that the flags ask for. Without `--on`, a run that takes
 * up a task goes on where that task was, since its agent may still be at work there.
 */
export async function wherePlaced(
  session: Session,
  { project, target }: { project: Project; target?: AnyRunMode['target'] },
  flags: PlacementFlags,
  act: (project: Project) => Promise<number>,
): Promise<number> {
  const earlier = target && flags.on !== 'local' ? await findRunOnWorkers(project, target) : undefined;
  const placement = placementOf(flags, earlier?.placement);
  if (!placement) return act(project);
  if (earlier && !flags.on)
    session.tell(`note: ${earlier.taskId} was on workers, so this run is too. --on local runs it here.`);

  const workers = await connectWorkers(placement, project);
  try {
    // Results that are waiting can be taken with no worker left.
    if (!earlier && !flags.dryRun) await workers.ready();
    return await inProject(session, { ...flags, workers }, act);
  } finally {
    await workers.close();
  }
}

async function findRunOnWorkers(
  project: Project,
  target: AnyRunMode['target'],
): Promise<TaskRunListing | undefined> {
  if (target.kind === 'job' || target.kind === 'in-place') return undefined;
  const runs = listTaskRuns(project.runsDir).filter(
    ({ placement, status }) => placement && status !== 'done' && status !== 'running',
  );
  if (runs.length === 0) return undefined;
  if (target.kind === 'register') {
    const ids = target.worktree && target.start === 'resume' ? target.items.ids : undefined;
    return runs.find(({ taskId }) => ids?.some((id) => id.toUpperCase() === taskId.toUpperCase()));
  }
  if ('id' in target && target.id !== undefined) return runs.find(({ taskId }) => taskId === target.id);
  const board = await Board.open(project);
  const unfinished = board.tasks.filter(({ id }) => ['doing', 'blocked'].includes(board.stateOf(id)));
  return runs.find(
    ({ taskId, status, stage }) =>
      stage === 'cleanup' || (status !== 'blocked' && unfinished.some(({ id }) => id === taskId)),
  );
}
