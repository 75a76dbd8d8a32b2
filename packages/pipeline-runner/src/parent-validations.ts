import { restoreWork, settleAfterChecks, type TaskWorktree } from '@tasuki/repo-integration';
import type { Check, BlockReason } from '@tasuki/run-contracts';
import { folderOfCheck, obstacleOfChecks, runChecks } from './checks.ts';
import { commandSiteOf } from './commands.ts';
import { setUpOf } from './set-up.ts';
import type { TaskRun } from './task-run.ts';

/**
 * The one way to run a task's checks. Unless `force` is set, they run only if the same commands
 * have not all passed on the accepted trees. A forced round is final: nothing that it writes is kept.
 */
export async function ensureParentValidations(
  run: TaskRun,
  stage: 'parent_validation' | 'integrate',
  force = false,
): Promise<BlockReason | undefined> {
  if (!force && resultsHold(run)) return undefined;
  if (run.pipeline.settings.checks.length === 0) {
    run.update({ checks: [] });
    return undefined;
  }
  const tree = treesOf(run);
  const batch = [
    stage,
    run.checkpoint.stages[stage].attempts,
    ...tree.split(' ').map((id) => id.slice(0, 7)),
  ];
  const runs = await runChecks(
    commandSiteOf(run),
    (check) => folderOf(run, check),
    batch.filter(Boolean).join('-'),
  );
  const obstacle = obstacleOfChecks(run.pipeline, runs);
  let isWorthAnotherRound = false;
  for (const space of run.unmerged) {
    const wasRewritten = await settleAfterChecks(space, { adopt: !force });
    const wasSetUpAgain = obstacle !== undefined && !force && (await refreshSetUp(run, space));
    isWorthAnotherRound ||= wasRewritten || wasSetUpAgain;
  }
  if (isWorthAnotherRound) return ensureParentValidations(run, stage, true);
  await run.save({ checks: runs.map(({ result }) => ({ ...result, tree })) });
  return obstacle;
}

/** A check in one repository may read the others, so a result holds for all of their trees together. */
function treesOf({ checkpoint }: TaskRun): string {
  return checkpoint.repositories.flatMap(({ work }) => work?.tree ?? []).join(' ');
}

function resultsHold(run: TaskRun): boolean {
  const { checkpoint, pipeline, home } = run;
  const { checks } = pipeline.settings;
  return (
    // Files in the user's checkout can change at any time.
    home !== undefined &&
    checkpoint.checks.length === checks.length &&
    checkpoint.checks.every(
      (result, n) =>
        result.passed &&
        result.tree === treesOf(run) &&
        result.id === checks[n]?.id &&
        result.command === checks[n].command,
    )
  );
}

function folderOf({ folders, home, pipeline }: TaskRun, check: Check): string | undefined {
  return folderOfCheck(home ? folders : { ...folders, products: pipeline.settings.products ?? [] }, check);
}

/** Checks may fail only because the target has gained a dependency since the worktree was set up. */
async function refreshSetUp(run: TaskRun, space: TaskWorktree): Promise<boolean> {
  const { name, base, setUpOn, worktree } = space.progress;
  const { setUp } = setUpOf(commandSiteOf(run), name);
  if (!setUp || base === setUpOn) return false;
  const obstacle = await setUp(worktree);
  await restoreWork(space);
  await space.record({ setUpOn: base });
  return obstacle === undefined;
}
