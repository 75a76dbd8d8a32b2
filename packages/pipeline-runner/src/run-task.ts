import { recoverTaskWorktree, handOver } from '@tasuki/repo-integration';
import { noUsage, type Task, type TaskOutcome, type TaskResult, type Stage } from '@tasuki/run-contracts';
import {
  allowedTransitions,
  beginStage,
  endStage,
  nextStage,
  currentObstacle,
} from '@tasuki/run-state-machine';
import type { TaskFolder } from '@tasuki/run-store';
import {
  describeOwner,
  endRecordedProcesses,
  makeIgnoredFolder,
  tryLock,
  waitForLock,
  type Lock,
} from '@tasuki/run-system';
import { noteWorktreeChanges } from './changes.ts';
import { commandSiteOf } from './commands.ts';
import { setUpOf } from './set-up.ts';
import { discountPause, noteChangesInPlace, noteHowFilesAreLeft } from './in-place.ts';
import { folderOf, loadCheckpoint, resumeRun } from './load-checkpoint.ts';
import { releaseWorkers, settlePlacement } from './on-workers.ts';
import type { TaskRunOptions } from './pipeline-types.ts';
import { takeOver } from './records/foreign-run.ts';
import { refsOf, writeEvidence, writeFinalResult } from './records/write-records.ts';
import { writeResult } from './render-result.ts';
import { runStage } from './run-stage.ts';
import { outcomeOfError, type StageOutcome } from './stage-outcome.ts';
import { storeTaskEvents, type TaskEvents } from './task-events.ts';
import { resultOf } from './task-result.ts';
import { PROJECT, TaskRun, type PipelineContext } from './task-run.ts';

export async function runTask(
  pipeline: PipelineContext,
  task: Task,
  options: TaskRunOptions,
): Promise<TaskOutcome> {
  const folder = folderOf(pipeline, task.id);
  let lock: Lock | undefined;
  let run: TaskRun | undefined;
  let events: TaskEvents | undefined;
  let result: TaskResult;
  let resultPath: string | undefined;
  try {
    lock = await lockTask(pipeline, folder, task, options.signal);
    options = { ...options, signal: lock.heedStopRequests(options.signal) };
    await endRecordedProcesses(folder.recordDir);
    const parts = { pipeline: task.command ? forCommands(pipeline) : pipeline, task, options, folder };
    const earlier = pipeline.workers && folder.readCheckpoint();
    const checkpoint = await loadCheckpoint(parts);
    events = storeTaskEvents(folder, checkpoint, pipeline.emit);
    run = new TaskRun({ ...parts, pipeline: { ...parts.pipeline, emit: events.emit } }, checkpoint);
    if (earlier && earlier.runId !== checkpoint.runId) await releaseWorkers(run, earlier);
    result = await attempt(run);
    resultPath = writeResult(run, result);
  } catch (error) {
    result = resultOf(run, outcomeOfError(error, options.signal));
  }
  const outcome = {
    ...result,
    taskId: task.id,
    runId: run?.checkpoint.runId ?? '',
    usage: run?.usage ?? noUsage,
    resultPath,
    refs: run && refsOf(run),
  };
  events?.end(outcome);
  lock?.release();
  return outcome;
}

/** A command's exit code is its verdict, and nobody could be asked to mend a failed check. */
function forCommands(pipeline: PipelineContext): PipelineContext {
  return { ...pipeline, settings: { ...pipeline.settings, checks: [], repairs: 0 } };
}

/** Two processes that are asked for one task take turns, and the second finds it done. */
async function lockTask(
  pipeline: PipelineContext,
  folder: TaskFolder,
  task: Task,
  signal?: AbortSignal,
): Promise<Lock> {
  signal?.throwIfAborted();
  makeIgnoredFolder(pipeline.runsDir);
  const claim = { actor: 'task', label: task.id };
  const { lock, owner } = await tryLock(folder.lockPath, claim);
  if (lock) return lock;
  pipeline.emit({
    type: 'notice',
    message: `${task.id}: waiting, since it is being run by ${describeOwner(owner)}`,
  });
  const later = await waitForLock(folder.lockPath, claim, signal);
  if (!later) throw signal?.reason;
  return later;
}

async function attempt(run: TaskRun): Promise<TaskResult> {
  resumeRun(run);
  if (nextStage(run.checkpoint) === 'done') return resultOf(run);
  for (const space of run.spaces) await recoverTaskWorktree(space);
  await takeOver(run);
  await discountPause(run);
  await settlePlacement(run, setUpOf({ ...commandSiteOf(run), bare: false }, PROJECT));
  const stop = await runStages(run);
  const result = resultOf(run, stop);
  // A run counts as done only once its records say so too. Any other end is saved first.
  if (result.status !== 'done') await run.save();
  await writeRecords(run, result);
  if (result.status !== 'done') await noteHowFilesAreLeft(run);
  if (result.status === 'done' || !run.checkpoint.remote?.ticket?.open)
    await releaseWorkers(run, run.checkpoint);
  if (result.status === 'done') await run.save();
  // A worktree that stays sealed is put right by the next attempt.
  for (const space of run.spaces) await handOver(space).catch(() => {});
  if (result.status === 'done' && result.cleanup)
    run.notify(`landed, but could not be cleaned up: ${result.cleanup}`);
  return result;
}

async function writeRecords(run: TaskRun, result: TaskResult): Promise<void> {
  if (!run.paths) return;
  // An executor that did not finish has not had its changes looked at.
  if (
    nextStage(run.checkpoint) === 'executor' &&
    !run.checkpoint.evidence &&
    result.status !== 'interrupted'
  ) {
    await (run.home ? noteWorktreeChanges(run) : noteChangesInPlace(run));
    await run.save();
  }
  await writeEvidence(run);
  await writeFinalResult(run, result);
}

/** The one loop. Gives the outcome that paused the task, or nothing if it is done or blocked. */
async function runStages(run: TaskRun): Promise<StageOutcome | undefined> {
  let previous: Stage | undefined;
  for (;;) {
    const stage = nextStage(run.checkpoint);
    if (stage === 'done' || currentObstacle(run.checkpoint)) return undefined;
    if (previous && !allowedTransitions[previous].includes(stage))
      throw new Error(`${stage} cannot follow ${previous}`);
    // Work that has landed is always cleaned up.
    if (run.options.signal?.aborted && stage !== 'cleanup') return { status: 'stopped' };

    // One write holds both the end of the last stage and the start of this one.
    await run.save(beginStage(run.checkpoint, stage, new Date().toISOString()));
    await writeEvidence(run);
    const repair =
      stage === 'executor' && run.checkpoint.repairs.used > 0 ? run.checkpoint.repairs.used : undefined;
    run.pipeline.emit({ type: 'stage_started', taskId: run.task.id, stage, repair });
    const outcome = await runStage(stage, run);
    run.update(endStage(run.checkpoint, stage, outcome, new Date().toISOString()));
    if (outcome.status === 'stopped' || outcome.status === 'rate_limited') return outcome;
    previous = stage;
  }
}
