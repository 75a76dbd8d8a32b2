import { existsSync } from 'node:fs';
import type { BlockReason, TaskResult } from '@tasuki/run-contracts';
import { nextStage, currentObstacle } from '@tasuki/run-state-machine';
import { changedFiles } from './changes.ts';
import { clipStart } from './clip.ts';
import type { StageOutcome } from './stage-outcome.ts';
import type { TaskRun } from './task-run.ts';

const QUOTED_OUTPUT = 1_500;

/** What the caller is told. Work that has landed is done, even if it could not be cleaned up. */
export function resultOf(run: TaskRun | undefined, stop?: StageOutcome): TaskResult {
  const stage = run ? nextStage(run.checkpoint) : 'prepare';
  const worktree = run?.home?.progress.worktree;
  const place = worktree && existsSync(worktree) ? { worktree } : {};
  if (stop?.status === 'stopped')
    return stop.halt ? { status: 'halted', stage, ...stop.halt } : { status: 'interrupted', stage };
  if (stop?.status === 'rate_limited') return { ...stop, status: 'deferred', stage, ...place };
  const obstacle = stop && 'obstacle' in stop ? stop.obstacle : run && currentObstacle(run.checkpoint);
  // In place, nothing but the records shows that the work is done.
  if (run && (stage === 'cleanup' || stage === 'done') && (run.home || !obstacle))
    return landingOf(run, obstacle);
  if (!obstacle) throw new Error(`The task stopped at ${stage} for no reason`);
  const { cause, hint, exitCode } = obstacle;
  return { status: 'blocked', stage, cause, reason: explain(obstacle), hint, exitCode, ...place };
}

/** The reason with the end of any output, for whoever reads only the reason. */
export function explain({ cause, reason, detail }: BlockReason): string {
  return detail && cause !== 'protected' ? `${reason}\n${clipStart(detail, QUOTED_OUTPUT)}` : reason;
}

function landingOf(run: TaskRun, obstacle: BlockReason | undefined): TaskResult {
  const { land, checks, inPlace } = run.checkpoint;
  const { merge, branch, kept } = run.home?.progress ?? {};
  return {
    status: 'done',
    commit: merge?.status === 'merged' ? merge.commit : (inPlace?.head ?? ''),
    ...(land === 'branch' && { branch }),
    changedFiles: changedFiles(run),
    checked: checks.length > 0,
    ...(kept && { kept }),
    ...(obstacle && { cleanup: obstacle.reason }),
  };
}
