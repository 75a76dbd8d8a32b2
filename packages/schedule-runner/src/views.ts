import { join } from 'node:path';
import type { Strategy } from '@tasuki/run-options';
import { makeIgnoredFolder, writeAtomically } from '@tasuki/run-system';
import type { Board } from './board.ts';
import { listStatuses } from './status.ts';

/** Writes the state and the ready tasks for other programs to read. Tasuki never reads them back. */
export async function writeViews(board: Board): Promise<string[]> {
  const { runsDir, schedule } = board.project;
  const order = (strategy: Strategy): object => {
    const ids = board.ready(strategy).map(({ id }) => id);
    return { next_task_id: ids[0] ?? null, ordered_task_ids: ids };
  };
  const views = {
    'state.json': { tasks: Object.fromEntries(listStatuses(board).map(({ id, ...status }) => [id, status])) },
    'ready.json': { strategies: { 'critical-first': order('critical-first'), fifo: order('fifo') } },
    'cpm.json': { nodes: Object.fromEntries(board.timings) },
  };
  makeIgnoredFolder(runsDir);
  return Promise.all(
    Object.entries(views).map(async ([name, view]) => {
      const path = join(schedule.generatedDir, name);
      await writeAtomically(path, `${JSON.stringify({ version: 1, ...view }, null, 2)}\n`);
      return path;
    }),
  );
}
