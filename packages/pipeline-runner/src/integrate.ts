import {
  adoptLanding,
  catchUp,
  committedWork,
  foreseeRefusal,
  landByMerge,
  landOnBranch,
  passOver,
  type Publish,
  type TaskWorktree,
} from '@tasuki/repo-integration';
import type { BlockReason } from '@tasuki/run-contracts';
import { hasRepairLeft } from '@tasuki/run-state-machine';
import { acceptWork } from './accept-work.ts';
import { productMerges } from './changes.ts';
import { commitMessagesOf } from './commit-messages.ts';
import { ensureParentValidations } from './parent-validations.ts';
import { closingRecords } from './records/write-records.ts';
import { outcomeOf, outcomeOfError, type StageOutcome } from './stage-outcome.ts';
import { destinationOf, type TaskRun } from './task-run.ts';

/** A workspace that has its turn in its repository's merge queue. */
interface Turn {
  space: TaskWorktree;
  publish: Publish;
}

/** `moved`: a target has moved on, so the work must catch up again. */
type ProviderUnavailable = StageOutcome | 'moved';

const MAX_CATCH_UPS = 10;

export async function integrate(run: TaskRun): Promise<StageOutcome> {
  if (!run.home) return { status: 'succeeded' };
  return run.checkpoint.land === 'branch' ? leaveForReview(run) : mergeInTurn(run, []);
}

async function leaveForReview(run: TaskRun): Promise<StageOutcome> {
  const hindrance = (await acceptWork(run)) ?? (await clearToLand(run));
  if (hindrance) return hindrance;
  for (const space of run.unmerged) await landOnBranch(space, run.task);
  return { status: 'succeeded' };
}

/** Holds every queue throughout, so that only a person can move a target while the checks run. */
function mergeInTurn(run: TaskRun, held: readonly Turn[]): Promise<StageOutcome> {
  const space = run.spaces[held.length];
  if (!space) return mergeIntoTargets(run, held);
  const { queue } = destinationOf(run.pipeline, space.progress.name);
  const claim = { label: run.task.id, signal: run.options.signal };
  return queue.turn(claim, (publish) => mergeInTurn(run, [...held, { space, publish }]));
}

async function mergeIntoTargets(run: TaskRun, turns: readonly Turn[]): Promise<StageOutcome> {
  for (const space of run.spaces) await adoptLanding(space, run.task);
  if (run.unmerged.length === 0) return { status: 'succeeded' };
  const fault = await acceptWork(run);
  if (fault) return fault;
  const markConflict = hasRepairLeft(run.checkpoint);
  for (let round = 0; round < MAX_CATCH_UPS; round++) {
    // No repository is merged until all of them can be.
    const setback =
      (await inEach(run, turns, ({ space }) => catchUp(space, { markConflict }))) ??
      (await clearToLand(run)) ??
      (await inEach(run, turns.length > 1 ? turns : [], ({ space }) => foresee(run, space))) ??
      (await inEach(run, turns, (turn) =>
        turn.space === run.home ? landProject(run, turn) : landProduct(run, turn),
      ));
    if (setback !== 'moved') return setback ?? { status: 'succeeded' };
  }
  return outcomeOf({
    cause: 'checkout',
    reason: `${run.unmerged[0]?.progress.target} moved ${MAX_CATCH_UPS} times while the checks ran`,
    hint: 'Resume when it is quiet: the agent does not run again.',
  });
}

/** Takes a step in each repository that is not merged yet, as far as the first setback. */
async function inEach(
  run: TaskRun,
  turns: readonly Turn[],
  step: (turn: Turn) => Promise<BlockReason | 'published' | 'moved' | undefined>,
): Promise<ProviderUnavailable | undefined> {
  for (const turn of turns.filter(({ space }) => run.unmerged.includes(space))) {
    const setback = await step(turn).then(
      (end) => (end === 'moved' ? end : typeof end === 'object' ? outcomeOf(end) : undefined),
      (error: unknown) => outcomeOfError(error, run.options.signal),
    );
    if (setback === undefined) continue;
    const isOneOfSeveral = setback !== 'moved' && setback.status === 'failed' && run.spaces.length > 1;
    return isOneOfSeveral ? outcomeOf(withStanding(run, turn.space, setback.obstacle)) : setback;
  }
  return undefined;
}

function withStanding(
  { spaces, unmerged }: TaskRun,
  { progress: { name } }: TaskWorktree,
  obstacle: BlockReason,
): BlockReason {
  const names = (some: readonly TaskWorktree[]): string =>
    some.map(({ progress }) => progress.name).join(', ') || 'none';
  const merged = spaces.filter((space) => !unmerged.includes(space));
  const standing = `integrated repositories: ${names(merged)}; not integrated: ${names(unmerged)}`;
  return { ...obstacle, repository: name, reason: `${name}: ${obstacle.reason}; ${standing}` };
}

/** Nothing, if these very trees have passed the checks and the task is still wanted. */
async function clearToLand(run: TaskRun): Promise<StageOutcome | undefined> {
  const obstacle = await ensureParentValidations(run, 'integrate');
  if (obstacle) return outcomeOf(obstacle);
  const { mayLand, signal } = run.options;
  return (await mayLand?.()) === false || signal?.aborted ? { status: 'stopped' } : undefined;
}

async function foresee(run: TaskRun, space: TaskWorktree): Promise<BlockReason | undefined> {
  const { files } = committedWork(space).work;
  if (files.length === 0 && space !== run.home) return undefined;
  const ownCopies = space.progress.start?.files ?? [];
  return foreseeRefusal(
    space.repo,
    space.progress.target,
    files.filter((path) => !ownCopies.includes(path)),
  );
}

async function landProduct(run: TaskRun, { space, publish }: Turn): ReturnType<Publish> {
  if (committedWork(space).work.files.length > 0)
    return landByMerge(space, { mark: run.task, message: commitMessagesOf(run).product, publish });
  await passOver(space);
  return 'published';
}

async function landProject(run: TaskRun, { space, publish }: Turn): ReturnType<Publish> {
  const { beforeProjectMerge, afterProjectMerge } = run.options;
  try {
    const merge = { worktree: space.progress.worktree, products: productMerges(run.checkpoint) };
    const records = await closingRecords(run, (await beforeProjectMerge?.(merge)) ?? {});
    return await landByMerge(space, {
      mark: run.task,
      message: commitMessagesOf(run).merge,
      publish,
      records,
    });
  } finally {
    await afterProjectMerge?.(space.progress.merge.status === 'merged');
  }
}
