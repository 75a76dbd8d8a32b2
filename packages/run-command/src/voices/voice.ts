import type { ScheduleCounts } from '@tasuki/operations';
import type { RegisterReport } from '@tasuki/register-runner';
import type { RunStatus, TaskOutcome } from '@tasuki/run-contracts';
import type { RunTarget } from '@tasuki/run-options';
import type { Pool, RunLockHolder, SchedulePreview, ScheduleReport } from '@tasuki/schedule-runner';
import type { Session } from '../session.ts';

/** The words, streams and exit codes that a project's users, and their scripts, expect. */
export interface Voice {
  /** Shows an error and gives the exit code, or throws it on to `main`. */
  refuse(session: Session, error: unknown): number;
  describeBusy(holder: RunLockHolder): string;
  showBusy(session: Session, holder: RunLockHolder, command: string, policy: 'skip' | 'wait'): void;
  describePlan(preview: SchedulePreview): string;
  describeIdleRun(report: ScheduleReport, target?: RunTarget): string;
  showValidation(session: Session, counts: ScheduleCounts, warnings: readonly string[]): void;
  describeRefresh(counts: ScheduleCounts, views: { folder: string; files: readonly string[] }): string;
  describePools(pools: readonly Pool[], hasChecks: boolean): string;
  exitCodeOfSchedule(report: ScheduleReport): number;
  exitCodeOfRegister(report: RegisterReport): number;
  /** For a job, or a run in place. `exitCode` is that of the program that failed. */
  exitCodeOfLoneRun(end: { status: RunStatus; outcome?: TaskOutcome; exitCode?: number }): number;
}
