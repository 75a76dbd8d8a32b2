import { describeProblem, isTasukiError, type Problem } from '@tasuki/run-contracts';
import type { FollowEdits, ScheduleNode } from '@tasuki/run-options';
import type { TaskNode } from '../board/board.ts';
import type { ScheduleContext } from './claim-task.ts';

const PATIENCE_MS = 10_000;

/** Keeps a run's board as the project's files have it. */
export class ScheduleEdits {
  readonly #context: ScheduleContext;
  readonly #edits: FollowEdits<ScheduleNode[]> | undefined;
  #shown: ScheduleNode[] | undefined;

  constructor(context: ScheduleContext) {
    const { board, mode } = context;
    this.#context = context;
    const isNamed = 'id' in mode.target && mode.target.id !== undefined;
    this.#edits = isNamed ? undefined : board.project.schedule.followEdits();
  }

  /** Tasks that have `begun` stay, even if they are deleted. Gives the fault of a file that is broken. */
  async takeIn(begun: ReadonlySet<string>, { waits }: { waits: boolean }): Promise<Problem | undefined> {
    const { board, pipeline, emit } = this.#context;
    try {
      const nodes = await this.#edits?.({
        mayAdopt: () => pipeline.isOnTarget(),
        patienceMs: waits ? PATIENCE_MS : 0,
      });
      if (!nodes || nodes === this.#shown) return undefined;
      const ids = new Set(nodes.map(({ id }) => id));
      const deleted = board.tasks.filter(({ id }) => begun.has(id) && !ids.has(id));
      await board.reload([...nodes, ...deleted.map((node): TaskNode => ({ ...node, needs: [] }))]);
      this.#shown = nodes;
      emit({ type: 'notice', message: 'the tasks have been edited, and the run goes on with the new ones' });
      return undefined;
    } catch (error) {
      if (!isTasukiError(error)) throw error;
      return { message: describeProblem(error), hint: 'Mend the file, then go on. Finished work is kept.' };
    }
  }
}
