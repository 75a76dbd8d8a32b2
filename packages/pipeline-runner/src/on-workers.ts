import { createHash, randomUUID } from 'node:crypto';
import { hostname } from 'node:os';
import {
  setUpInUse,
  hasCommitHooks,
  taskExchange,
  worktreeOf,
  type WorktreeSetUp,
} from '@tasuki/repo-integration';
import {
  isTasukiError,
  TasukiError,
  type Check,
  type CheckEnd,
  type Checkpoint,
  type RemoteCall,
  type Workers,
} from '@tasuki/run-contracts';
import type { PipelineOptions } from './pipeline-types.ts';
import type { PipelineContext, TaskRun } from './task-run.ts';

// With workers, the loop, the worktree, the commit and the merge stay here. Each agent call and each
// round of checks takes the worktree's files to a worker, and brings its changes back.

export function requireFitForWorkers({ inPlace, settings }: PipelineOptions): void {
  const hint = 'Leave out --on, or give --on local.';
  if (inPlace)
    throw new TasukiError('invalid_input', 'work in your own checkout cannot run on workers', { hint });
  if (settings.folder !== undefined)
    throw new TasukiError(
      'invalid_input',
      'a project below the top of its repository cannot run on workers',
      { hint },
    );
  if (settings.products?.length)
    throw new TasukiError('invalid_input', 'a task with several repositories cannot run on workers', {
      hint,
    });
}

/** Each attempt may run somewhere else. `furnishing` is what a worktree needs for work on this machine. */
export async function settlePlacement(run: TaskRun, furnishing: WorktreeSetUp): Promise<void> {
  const { workers } = run.pipeline;
  if (workers) await notePlacement(run, workers);
  else if (run.checkpoint.remote?.placement) await bringHome(run, furnishing);
}

/** Only commit hooks need a worktree that is set up here too. */
async function notePlacement(run: TaskRun, { placement }: Workers): Promise<void> {
  const { remote, stages } = run.checkpoint;
  const isNew = stages.prepare.status !== 'succeeded';
  const bare = remote?.bare ?? (isNew && !(await hasCommitHooks(run.pipeline.checkout)));
  run.update({ remote: { ...remote, placement, bare } });
}

async function bringHome(run: TaskRun, furnishing: WorktreeSetUp): Promise<void> {
  const { home, checkpoint } = run;
  const { remote, stages } = checkpoint;
  if (remote?.ticket?.open)
    run.notify(`its ${remote.ticket.call} is still with the workers, and runs again here`);
  if (home && remote?.bare && stages.prepare.status === 'succeeded' && run.unmerged.length > 0) {
    const obstacle = await setUpInUse(home.repo, worktreeOf(home), furnishing);
    if (obstacle) throw new TasukiError('invalid_config', obstacle.reason, { hint: obstacle.hint });
  }
  run.update({ remote: { bare: false, ticket: remote?.ticket } });
  closeTicket(run);
}

/** `call` says what is asked for: an open launch is rejoined only by a call of the same name. */
export async function errandFor(run: TaskRun, workers: Workers, call: string): Promise<RemoteCall> {
  const { home, task } = run;
  if (!home) throw new Error('A run in place has no files to send');
  const name = { run: nameOf(run, run.checkpoint), call };
  const last = run.checkpoint.remote?.ticket;
  const isUnwanted = last?.open === true && last.call !== call;
  if (isUnwanted) await workers.abandon({ ...name, call: last.call }, last);
  return {
    ...name,
    files: taskExchange(home),
    folder: '',
    setUp: call !== 'reporter',
    taskId: task.id,
    launch: last && { launch: last.launch, open: last.open && !isUnwanted },
    record: (ticket) => {
      const { remote } = run.checkpoint;
      return run.save({ remote: remote && { ...remote, ticket: { ...ticket, call } } });
    },
    notify: (message) => run.notify(message),
  };
}

export async function sendChecks(
  run: TaskRun,
  workers: Workers,
  checks: readonly Check[],
): Promise<CheckEnd[]> {
  const call = `checks-${shortHash([run.home?.progress.work?.commit, checks])}`;
  const ends = await workers.runChecks(await errandFor(run, workers, call), checks, run.options.signal);
  closeTicket(run);
  return ends;
}

/** For the base, under its lock. Nothing of it is worth rejoining after a kill. */
export async function checkCommit(
  { runsDir, emit }: PipelineContext,
  workers: Workers,
  { commit, checks, signal }: { commit: string; checks: readonly Check[]; signal?: AbortSignal },
): Promise<CheckEnd[]> {
  const errand: RemoteCall = {
    // The same for each check in this clone, so that the next one clears what a killed one left.
    run: `base_${shortHash([hostname(), runsDir])}`,
    call: `checks-${randomUUID()}`,
    files: { shared: true, pack: async () => ({ head: commit, commit }), unpack: async () => {} },
    folder: '',
    setUp: true,
    record: async () => {},
    notify: (message) => emit({ type: 'notice', message }),
  };
  const ends = await workers.runChecks(errand, checks, signal);
  await workers.release(errand.run);
  return ends;
}

/** Reaches the disk in the same write as the result, so that a kill can lose neither without the other. */
export function closeTicket(run: TaskRun): void {
  const { remote } = run.checkpoint;
  if (remote?.ticket) run.update({ remote: { ...remote, ticket: { ...remote.ticket, open: false } } });
}

/** Clears the git remote of a run's commits. What is left there does no harm, so a failure is only told. */
export async function releaseWorkers(run: TaskRun, checkpoint: Checkpoint): Promise<void> {
  const { workers } = run.pipeline;
  const [name, ticket] = [nameOf(run, checkpoint), checkpoint.remote?.ticket];
  if (!workers || !ticket) return;
  try {
    if (ticket.open) await workers.abandon({ run: name, call: ticket.call }, ticket);
    await workers.release(name);
  } catch (error) {
    if (!isTasukiError(error)) throw error;
    run.notify(`its refs stay on the remote: ${error.message}`);
  }
}

function nameOf({ folder }: TaskRun, { runId }: Checkpoint): string {
  return `${folder.key}_${runId}`;
}

function shortHash(subject: unknown): string {
  return createHash('sha256').update(JSON.stringify(subject)).digest('hex').slice(0, 12);
}
