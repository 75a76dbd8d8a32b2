import { existsSync } from 'node:fs';
import type { Checkpoint, Obstacle, Stage, TaskResult } from '@tasuki/run-contracts';
import { currentObstacle, nextStage } from '@tasuki/run-state-machine';
import { clipStart } from './clip.ts';
import type { StageOutcome } from './stage-outcome.ts';

const QUOTED_OUTPUT = 1_500;

/** What the caller is told. Work that has landed is done, even if it could not be cleaned up. */
export function resultOf(checkpoint: Checkpoint | undefined, stop?: StageOutcome): TaskResult {
  const stage = checkpoint ? nextStage(checkpoint) : 'prepare';
  if (stop?.status === 'stopped')
    return stop.halt ? { status: 'halted', stage, ...stop.halt } : { status: 'interrupted', stage };
  if (stop?.status === 'rate_limited') return { ...stop, status: 'deferred', stage };
  const landing = checkpoint && landingOf(checkpoint);
  if (landing) return landing;
  const obstacle = stop && 'obstacle' in stop ? stop.obstacle : checkpoint && currentObstacle(checkpoint);
  if (!obstacle) throw new Error(`The task stopped at ${stage} for no reason`);
  return blocked(stage, obstacle, checkpoint?.repositories[0].worktree);
}

/** The reason with the end of any output, for whoever reads only the reason. */
export function explain({ cause, reason, detail }: Obstacle): string {
  return detail && cause !== 'protected' ? `${reason}\n${clipStart(detail, QUOTED_OUTPUT)}` : reason;
}

function landingOf({ repositories, land, checks }: Checkpoint): TaskResult | undefined {
  const [{ merge, branch, work, kept }] = repositories;
  if (merge.status !== 'merged') return undefined;
  return {
    status: 'done',
    commit: merge.commit,
    ...(land === 'branch' && { branch }),
    changedFiles: work?.files ?? [],
    checked: checks.length > 0,
    ...(kept && { kept }),
  };
}

function blocked(stage: Stage, obstacle: Obstacle, worktree: string | undefined): TaskResult {
  const { cause, hint } = obstacle;
  return {
    status: 'blocked',
    stage,
    cause,
    reason: explain(obstacle),
    hint,
    ...(worktree && existsSync(worktree) && { worktree }),
  };
}
