import { ProjectBusyError, resumeWorkflow, runTasks } from '@tasuki/operations';
import { TasukiError, type EventListener, type Problem } from '@tasuki/run-contracts';
import { describeOwner } from '@tasuki/run-system';
import type { ServedProject } from '../served-project.ts';

const WHEN_THE_SERVER_STOPS =
  'If you stop "tasuki ui", it stops too: finished work is kept, and you can resume again.';

/** Answers once the run is under way, or with the reason why it cannot be. */
export function resumeRun(served: ServedProject, runId: string): Promise<Problem> {
  const { place, connect, commands } = served;
  return served.jobs.start(runId, async (signal, report) => {
    const { status } = await served.watch((onEvent) =>
      resumeWorkflow(runId, {
        ...place,
        connect,
        commands,
        signal,
        onEvent: reporting(runId, report, onEvent),
      }),
    );
    return ending(runId, status);
  });
}

/** The same for a task, which waits its turn while another run has the project. */
export function resumeTask(served: ServedProject, task: string): Promise<Problem> {
  const { place, connect, commands } = served;
  return served.jobs.start(task, async (signal, report) => {
    try {
      const { status, problem } = await served.watch((onEvent) =>
        runTasks({
          ...place,
          task,
          resume: true,
          connect,
          commands,
          signal,
          actor: 'ui',
          ifBusy: 'wait',
          onWait: ({ owner }) =>
            report({ message: `It goes on after ${describeOwner(owner)}.`, hint: WHEN_THE_SERVER_STOPS }),
          onEvent: reporting(task, report, onEvent),
        }),
      );
      // Unlike a workflow's, this problem is in no record that the page could show.
      if (problem) throw new TasukiError('invalid_input', problem.message, problem);
      return ending(task, status);
    } catch (error) {
      if (error instanceof ProjectBusyError) return { message: 'It was stopped before its turn came.' };
      throw error;
    }
  });
}

function reporting(id: string, report: (news: Problem) => void, onEvent: EventListener): EventListener {
  return (event) => {
    if (event.type === 'run_started' || event.type === 'task_started')
      report({ message: `${id} goes on, inside this server.`, hint: WHEN_THE_SERVER_STOPS });
    onEvent(event);
  };
}

function ending(id: string, status: string): Problem {
  return { message: `${id}: ${status.replaceAll('_', ' ')}.` };
}
