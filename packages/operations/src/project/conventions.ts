import { TasukiError, type RunStatus } from '@tasuki/run-contracts';
import type { Project } from '@tasuki/run-options';
import type { Board, ScheduleReport } from '@tasuki/schedule-runner';

// Where SpecDojo's users expect an operation to decide otherwise.

/** Throws if the task may not be resumed by name. */
export function requireResumable(board: Board, id: string): void {
  if (board.project.voice !== 'specdojo') return;
  const state = board.stateOf(board.find(id).id);
  if (state === 'doing' || state === 'blocked') return;
  throw new TasukiError(
    'invalid_input',
    `[resume] ${id} is not resumable (state: ${state}) — nothing to resume.`,
  );
}

/** In SpecDojo, a task that a limit deferred does not count against a cycle's step. */
export function statusOfStep({ voice }: Project, { status, problem }: ScheduleReport): RunStatus {
  return voice === 'specdojo' && status === 'paused' && !problem ? 'completed' : status;
}

/** Completes "Name your test command under". */
export function placeOfChecks({ voice }: Project): string {
  return voice === 'specdojo'
    ? '"pipeline.parent_validations" in exec-defaults.yaml'
    : '"checks" in the config';
}
