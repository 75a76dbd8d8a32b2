import { describeProblem, isTasukiError, type Objection } from '@tasuki/run-contracts';
import type { TaskContext } from '../../loop/task-context.ts';
import { halted } from '../../loop/waits.ts';
import { reviewSettingsOf } from './review-settings.ts';

/** No executor is paid for work that its reviewer could not read. */
export function requireReviewer(context: TaskContext): Objection | undefined {
  try {
    context.pipeline.requireReviewers?.(reviewSettingsOf(context)?.agents ?? []);
    return undefined;
  } catch (error) {
    if (!isTasukiError(error)) throw error;
    return halted(describeProblem(error), error.hint);
  }
}
