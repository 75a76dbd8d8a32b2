import type { RegisterReport } from '@tasuki/register-runner';
import type { RunStatus, TaskOutcome } from '@tasuki/run-contracts';
import type { Project, RunTarget } from '@tasuki/run-options';
import type { Board, SchedulePreview, ScheduleReport } from '@tasuki/schedule-runner';
import type { Pool, RunLockHolder } from '@tasuki/schedule-runner/internal';
import type { Session } from '../session.ts';

/** The words, streams and exit codes that a project's users, and their scripts, expect. */
export interface Voice {
  /** Shows an error and gives the exit code, or throws it on to `main`. */
  refuse(session: Session, error: unknown): number;
  describeBusy(holder: RunLockHolder): string;
  showBusy(session: Session, holder: RunLockHolder, command: string, policy: 'skip' | 'wait'): void;
  /** Throws if the task may not be named in `exec resume`. */
  requireResumable?(board: Board, id: string): void;
  describePlan(preview: SchedulePreview): string;
  describeIdleRun(report: ScheduleReport, target: RunTarget): string;
  showValidation(session: Session, board: Board, warnings: readonly string[]): void;
  describeRefresh(board: Board, files: readonly string[]): string;
  describePools(pools: readonly Pool[], project: Project): string;
  /** Completes "Name your test command under". */
  placeOfChecks: string;
  exitCodeOfSchedule(report: ScheduleReport): number;
  exitCodeOfRegister(report: RegisterReport): number;
  /** For a job, or a run in place. `exitCode` is that of the program that failed. */
  exitCodeOfLoneRun(end: { status: RunStatus; outcome?: TaskOutcome; exitCode?: number }): number;
}
