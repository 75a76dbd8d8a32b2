import { TasukiError, type EventListener, type Problem, type RunEvent } from '@tasuki/run-contracts';
import { parseResumeFlags, type Project } from '@tasuki/run-options';
import { listTaskRuns } from '@tasuki/run-store';
import { describeOwner } from '@tasuki/run-system';
import { Board, runSchedule } from '@tasuki/schedule-runner';
import { refreshDerivedFiles, RunLock } from '@tasuki/schedule-runner/internal';
import { openProject } from '@tasuki/operations';
import { resumeWorkflow } from '@tasuki/workflow-runner';
import type { Site } from './site.ts';

type Report = (news: Problem) => void;

const WHEN_THE_SERVER_STOPS =
  'If you stop "tasuki ui", it stops too: finished work is kept, and you can resume again.';

/** Answers once the run is under way, or with the reason why it cannot be. */
export function resumeRun(site: Site, runId: string): Promise<Problem> {
  const { cwd, env, connect } = site;
  return site.errands.start(runId, async (signal, report) =>
    ending(
      runId,
      await site.watch(await site.readProject(), (onEvent) =>
        resumeWorkflow(runId, {
          cwd,
          env,
          openProject,
          connect,
          signal,
          onEvent: reporting(runId, report, onEvent),
        }),
      ),
    ),
  );
}

/** As `exec resume --task ID --if-busy wait`. */
export function resumeTask(site: Site, taskId: string): Promise<Problem> {
  return site.errands.start(taskId, (signal, report) =>
    whereItWas(site, taskId, (opened) =>
      underRunLock(opened, signal, report, async (project) => {
        const board = await Board.open(project);
        const mode = parseResumeFlags({ task: taskId }, Date.now());
        const outcome = await site.watch(project, (onEvent) =>
          runSchedule(board, mode, { signal, onEvent: reporting(taskId, report, onEvent) }),
        );
        await refreshDerivedFiles(board);
        // Unlike a workflow's, this problem is in no record that the page could show.
        if (outcome.problem) throw new TasukiError('invalid_input', outcome.problem.message, outcome.problem);
        return ending(taskId, outcome);
      }),
    ),
  );
}

/** A task that was on workers goes on there, since its agent may still be at work. */
async function whereItWas(
  site: Site,
  taskId: string,
  act: (project: Project) => Promise<Problem>,
): Promise<Problem> {
  const placement = listTaskRuns(site.runsDir).find((run) => run.taskId === taskId)?.placement;
  const workers = placement && (await site.connect?.(placement, site));
  try {
    return await act(await site.readProject(workers));
  } finally {
    await workers?.close();
  }
}

async function underRunLock(
  project: Project,
  signal: AbortSignal,
  report: Report,
  act: (project: Project) => Promise<Problem>,
): Promise<Problem> {
  const runLock = new RunLock(project, { actor: 'ui' });
  const { held, busy } = await runLock.tryTake();
  if (busy)
    report({ message: `It goes on after ${describeOwner(busy.owner)}.`, hint: WHEN_THE_SERVER_STOPS });
  const lock = held ?? (await runLock.wait(signal));
  if (!lock) return { message: 'It was stopped before its turn came.' };
  return act({ ...project, env: { ...project.env, ...lock.env } }).finally(lock.release);
}

function reporting(id: string, report: Report, onEvent: EventListener): EventListener {
  return (event: RunEvent) => {
    if (event.type === 'run_started' || event.type === 'task_started')
      report({ message: `${id} goes on, inside this server.`, hint: WHEN_THE_SERVER_STOPS });
    onEvent(event);
  };
}

function ending(id: string, { status }: { status: string }): Problem {
  return { message: `${id}: ${status.replaceAll('_', ' ')}.` };
}
