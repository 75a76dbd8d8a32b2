import {
  commitWork,
  committedWork,
  restoreWork,
  settleAfterChecks,
  type CommitFault,
} from '@tasuki/repo-integration';
import type { Obstacle } from '@tasuki/run-contracts';
import { commandSiteOf, furnishingOf, obstacleOfChecks, runChecks } from './commands.ts';
import { objectionToEvidence } from './judge-evidence.ts';
import { subjectOf } from './landed-tasks.ts';
import type { TaskRun } from './task-run.ts';

/** Judges and commits whatever the worktree holds now. Does nothing if this attempt already has. */
export async function acceptWork(run: TaskRun): Promise<CommitFault | undefined> {
  const { changedGitSettings, createdAt } = run.checkpoint;
  if (changedGitSettings.length > 0) {
    // It may have been the user or another task, so the work stands, and one warning is enough.
    run.update({ changedGitSettings: [] });
    return { status: 'failed', obstacle: changedSettings(changedGitSettings) };
  }
  return commitWork(run.space, {
    subject: subjectOf(run.task.title),
    since: createdAt,
    scope: run.task.paths,
    protect: run.pipeline.settings.protect,
    judge: (paths) => objectionToEvidence(run, paths),
  });
}

/**
 * The one way to run a task's checks. Unless `force` is set, they run only if the same commands
 * have not all passed on the accepted tree. A forced round is final: nothing that it writes is kept.
 */
export async function ensureParentValidations(
  run: TaskRun,
  stage: 'parent_validation' | 'integrate',
  force = false,
): Promise<Obstacle | undefined> {
  if (!force && resultsHold(run)) return undefined;
  if (run.pipeline.settings.checks.length === 0) {
    run.update({ checks: [] });
    return undefined;
  }
  const { tree } = committedWork(run.space).work;
  const batch = `${stage}-${run.checkpoint.stages[stage].attempts}-${tree.slice(0, 7)}`;
  const runs = await runChecks(commandSiteOf(run), run.space.progress.worktree, batch);
  const obstacle = obstacleOfChecks(runs);
  const wasRewritten = await settleAfterChecks(run.space, { adopt: !force });
  const wasSetUpAgain = obstacle !== undefined && !force && (await refreshSetUp(run));
  if (wasRewritten || wasSetUpAgain) return ensureParentValidations(run, stage, true);
  await run.save({ checks: runs.map(({ result }) => ({ ...result, tree })) });
  return obstacle;
}

function resultsHold({ checkpoint, pipeline, space }: TaskRun): boolean {
  const { tree } = committedWork(space).work;
  const { checks } = pipeline.settings;
  return (
    checkpoint.checks.length === checks.length &&
    checkpoint.checks.every(
      (result, n) =>
        result.passed &&
        result.tree === tree &&
        result.id === checks[n]?.id &&
        result.command === checks[n].command,
    )
  );
}

/** Checks may fail only because the target has gained a dependency since the worktree was set up. */
async function refreshSetUp(run: TaskRun): Promise<boolean> {
  const { base, setUpOn, worktree } = run.space.progress;
  const { setUp } = furnishingOf(commandSiteOf(run));
  if (!setUp || base === setUpOn) return false;
  const obstacle = await setUp(worktree);
  await restoreWork(run.space);
  await run.space.record({ setUpOn: base });
  return obstacle === undefined;
}

function changedSettings(names: readonly string[]): Obstacle {
  return {
    cause: 'protected',
    reason: `the repository's git settings changed while the agent ran: ${names.join(', ')}`,
    hint: 'Look at them with `git config --local --list`, and undo what you did not want. Then resume: the agent does not run again.',
  };
}
