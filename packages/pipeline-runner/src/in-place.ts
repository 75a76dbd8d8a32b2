import {
  absorbChanges,
  findCheckout,
  listPaths,
  pathMatcher,
  refuseProtected,
  snapshotFiles,
  surveyChanges,
} from '@tasuki/repo-integration';
import type { BlockReason } from '@tasuki/run-contracts';
import { reasonsOf } from './block-reasons.ts';
import { changedFiles } from './changes.ts';
import { objectionToEvidence } from './judge-evidence.ts';
import { objectionToResult } from './records/documents.ts';
import type { TaskRun } from './task-run.ts';

// A run in place has no worktree to tell its changes from the user's, so it compares snapshots.

const KEEP_OR_UNDO = 'The change is in your checkout: keep it or undo it.';

export async function noteStartingFiles(run: TaskRun): Promise<void> {
  const { checkout } = run.pipeline;
  const { head = '' } = await findCheckout(checkout.cwd, checkout.env);
  run.update({ inPlace: { head, tree: await snapshotFiles(checkout) } });
}

export async function noteHowFilesAreLeft(run: TaskRun): Promise<void> {
  const { inPlace } = run.checkpoint;
  if (inPlace) await run.save({ inPlace: { ...inPlace, left: await snapshotFiles(run.pipeline.checkout) } });
}

/** What changed while the run was paused is not its doing. */
export async function discountPause(run: TaskRun): Promise<void> {
  const { inPlace } = run.checkpoint;
  if (!inPlace?.left) return;
  const tree = await absorbChanges(run.pipeline.checkout, inPlace.tree, inPlace.left);
  run.update({ inPlace: { head: inPlace.head, tree } });
}

/** Gives the snapshots from before the run and from now. */
export async function noteChangesInPlace(run: TaskRun): Promise<string[]> {
  const { paths, pipeline, checkpoint } = run;
  if (!checkpoint.inPlace) throw new Error(`${run.task.id} has not been prepared`);
  const from = checkpoint.inPlace.tree;
  const { tree, ...changes } = await surveyChanges(
    pipeline.checkout,
    from,
    ({ path }) => !paths?.isRecord(path),
  );
  run.update({ changes });
  return [from, tree];
}

/** Nothing is undone. A command is the project's own, so it may change what an agent may not. */
export async function objectionInPlace(run: TaskRun): Promise<BlockReason | undefined> {
  const { checkout, settings } = run.pipeline;
  const sides = await noteChangesInPlace(run);
  if (run.task.command) return undefined;
  const files = changedFiles(run);
  const barred = files.filter(pathMatcher(settings.protect));
  if (barred.length === 0)
    return objectionToScope(run, files) ?? objectionToEvidence(run, files) ?? objectionToResult(run);
  const refusal = await refuseProtected(checkout, sides, barred, reasonsOf(settings).protectedFiles(barred));
  return { ...refusal, hint: KEEP_OR_UNDO };
}

/** In a worktree such changes are set aside. Here they may be mixed with the user's, so they stay. */
function objectionToScope({ task, pipeline }: TaskRun, files: readonly string[]): BlockReason | undefined {
  if (!task.paths || pipeline.settings.rules?.unscopedInPlace) return undefined;
  const isInScope = pathMatcher(task.paths);
  const strays = files.filter((path) => !isInScope(path));
  if (strays.length === 0) return undefined;
  return {
    cause: 'agent',
    reason: `files outside its paths were changed: ${listPaths(strays)}`,
    hint: KEEP_OR_UNDO,
  };
}
