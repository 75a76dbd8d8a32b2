import { openPipeline, Shift } from '@tasuki/pipeline-runner';
import type { RunMode } from '@tasuki/run-options';
import type { Board } from './board.ts';
import { launchFor } from './run-task.ts';
import { checkTarget, selectTasks } from './selection.ts';

export interface PlannedTask {
  id: string;
  title: string;
  resumed: boolean;
  executors: string[];
  reporters: string[];
  paths?: readonly string[];
}

export interface SchedulePreview {
  target: string;
  checks: { id: string; command: string }[];
  /** In the order in which they would start, if each took as long and all succeeded. */
  tasks: PlannedTask[];
}

/** Refuses what `runSchedule` would refuse. Writes nothing and starts no agent. */
export async function previewSchedule(board: Board, mode: RunMode): Promise<SchedulePreview> {
  const { checkout, runsDir, env, pipeline: settings } = board.project;
  checkTarget(board, mode.target);
  const shift = new Shift(board.project, mode.limits);
  const { target } = await openPipeline({ checkout, runsDir, env, settings, runAgent: shift.runAgent });

  const tasks: PlannedTask[] = [];
  const planned = new Set<string>();
  for (let round = mode.target.kind === 'auto' ? mode.target.rounds : Infinity; round > 0; round--) {
    const batch = selectTasks(board, mode.target, planned).filter(
      ({ id }) => !planned.has(id) && board.stateOf(id) !== 'done',
    );
    if (batch.length === 0) break;
    for (const node of batch.slice(0, mode.parallel)) {
      const { task, from } = launchFor(board, node, mode);
      const [executors = [], reporters = []] = [task.executors, task.reporters].map((agents) =>
        agents.map(({ name }) => name),
      );
      shift.vet(task);
      planned.add(task.id);
      tasks.push({
        id: task.id,
        title: task.title,
        resumed: from !== 'todo',
        executors,
        reporters,
        paths: task.paths,
      });
    }
  }
  return { target, checks: settings.checks.map(({ id, command }) => ({ id, command })), tasks };
}
