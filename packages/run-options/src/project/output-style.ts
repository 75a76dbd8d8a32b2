import type { RunStatus, TaskOutcome } from '@tasuki/run-contracts';
import type { LockOwner } from '@tasuki/run-system';
import type { FlagsToOffer } from '../flags/flag-checks.ts';
import type { Pool } from './lock-pools.ts';

/** The words, streams and exit codes that a project's users, and their scripts, expect. */
export interface OutputStyle {
  /** Shows an error and gives the exit code, or throws it on. */
  refuse(streams: Streams, error: unknown): number;
  flagsToOffer: FlagsToOffer;
  /** Completes "Name your test command under", where that is not the config. */
  placeOfChecks?: string;
  /** Whether a dry run shows each task's agent, command and worktree, and not one line for it. */
  previewsCommands: boolean;
  /** Whether `exec status` refuses a project that has no tasks. */
  statusNeedsTasks: boolean;
  describeBusy(lock: { path: string; owner: LockOwner }): string;
  showBusy(streams: Streams, lock: { owner: LockOwner }, command: string, policy: 'skip' | 'wait'): void;
  /** The refusal of `exec resume` for a task that is not under way. Absent: the run decides. */
  describeNotResumable?(id: string, state: string): string;
  /** `passedOver` counts the tasks that were ready, and that no agent could take. */
  describeNothingToRun(passedOver: number): string;
  showValidation(streams: Streams, counts: ScheduleCounts, warnings: readonly string[]): void;
  describeRefresh(counts: ScheduleCounts, views: { folder: string; files: readonly string[] }): string;
  describePools(pools: readonly Pool[], hasChecks: boolean): string;
  /** For a run that did not start, because the project was busy. */
  exitCodeOfSkip(env: NodeJS.ProcessEnv): number;
  /** How a run of scheduled tasks counts, for its exit code or as a cycle's step. */
  statusOfSchedule(report: { status: RunStatus; problem?: unknown }): RunStatus;
  exitCodeOfRegister(report: { status: RunStatus; items: readonly { result: string }[] }): number;
  /** For a job, or a run in place. `exitCode` is that of the program that failed. */
  exitCodeOfLoneRun(end: { status: RunStatus; outcome?: TaskOutcome; exitCode?: number }): number;
}

export interface Streams {
  /** For a result. */
  print: (text: string) => void;
  /** For progress, and reports about the result. */
  tell: (text: string) => void;
}

/** How much was read. */
export interface ScheduleCounts {
  tasks: number;
  /** Tasks, milestones and gates. */
  nodes: number;
  /** Those that define them. */
  files: number;
  events: number;
}
