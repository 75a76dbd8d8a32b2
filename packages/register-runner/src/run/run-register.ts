import {
  describeProblem,
  isTasukiError,
  type EventListener,
  type Problem,
  type RunAgent,
  type RunStatus,
  type Stage,
  type Usage,
} from '@tasuki/run-contracts';
import { runWorkerPool } from '@tasuki/pipeline-runner';
import { RunSupervisor } from '@tasuki/pipeline-runner/internal';
import type { RegisterTarget, RunMode } from '@tasuki/run-options';
import { describeOwner, makeIgnoredFolder, tryLock } from '@tasuki/run-system';
import type { Register } from '../register.ts';
import { executorOf, parseRegisterExecutorSelection } from './executor-selection.ts';
import { notRun, type ItemResult } from './item-result.ts';
import type { SessionContext } from './item-run.ts';
import { RegisterRunSession } from './register-run-session.ts';
import { runnerLockOf, selectItems } from './select-items.ts';

export interface RegisterRunOptions {
  signal?: AbortSignal;
  onEvent?: EventListener;
  /** Takes every call in place of the project's agents. */
  runAgent?: RunAgent;
}

export interface RegisterReport {
  status: RunStatus;
  /** One for each selected item, in the order of selection. */
  items: ItemResult[];
  /** Why no more items were started. */
  problem?: Problem;
  usage: Usage;
}

export interface PlannedItem {
  id: string;
  title: string;
  stage: Stage;
  executors: { name: string; command?: string }[];
  reporters: { name: string; command?: string }[];
  /** Absent for a run in place. */
  place?: { worktree: string; branch: string };
}

interface Batch {
  context: SessionContext;
  supervisor: RunSupervisor;
  /** As each item stands before any has run. */
  openings: Map<string, RegisterRunSession | ItemResult>;
  open: (id: string) => Promise<RegisterRunSession | ItemResult>;
}

/** Runs the selected items. Rejects, before any has started, if one of them could never run. */
export async function runRegister(
  register: Register,
  mode: RunMode<RegisterTarget>,
  options: RegisterRunOptions = {},
): Promise<RegisterReport> {
  const batch = await openBatch(register, mode, options);
  const { supervisor, openings, context } = batch;
  const { signal, emit, pipeline } = context;
  const startsAnew = [...openings.values()].some(
    (opening) => opening instanceof RegisterRunSession && !opening.isResumed,
  );
  if (startsAnew && mode.checkBase && mode.target.worktree) await supervisor.checkBase(pipeline, signal);

  const queue = [...openings.keys()];
  const results = new Map<string, ItemResult>();
  await runWorkerPool({
    maxParallel: mode.parallel,
    fillSlots: (openSlots) => (signal?.aborted || supervisor.stop ? [] : queue.splice(0, openSlots)),
    runItem: (id) => runItem(id, batch),
    onSettled: (id, result) => {
      results.set(id, result);
      if (result.outcome) supervisor.record(result.outcome);
      return { stop: result.result === 'failure' && mode.target.onFailure === 'stop' };
    },
  });

  const items = [...openings.keys()].map((id) => results.get(id) ?? notRun(id, 'skipped'));
  const report = { ...verdictOn(items, batch), items, usage: supervisor.usage };
  emit({ type: 'run_ended', status: report.status, reason: report.problem?.message });
  return report;
}

/** Refuses what `runRegister` would refuse. Writes nothing and starts no agent. */
export async function previewRegister(
  register: Register,
  mode: RunMode<RegisterTarget>,
): Promise<(PlannedItem | ItemResult)[]> {
  const { openings, context } = await openBatch(register, mode, {});
  return Array.from(openings.values(), (opening) => {
    if (!(opening instanceof RegisterRunSession)) return opening;
    const { id, title, ...task } = opening.task;
    const [executors = [], reporters = []] = [task.executors, task.reporters].map((agents) =>
      agents.map(({ name, command }) => ({ name, command })),
    );
    const place = mode.target.worktree ? context.pipeline.placeOf(id) : undefined;
    return { id, title, stage: opening.stage, executors, reporters, place };
  });
}

async function openBatch(
  register: Register,
  mode: RunMode<RegisterTarget>,
  options: RegisterRunOptions,
): Promise<Batch> {
  const { target, picks } = mode;
  const { signal, onEvent: emit = () => {} } = options;
  const ids = await selectItems(register, target, emit);
  const executors = parseRegisterExecutorSelection(picks.executor, ids);
  const supervisor = new RunSupervisor(register.project, mode.limits, options.runAgent);
  const pipeline = await supervisor.openPipeline({ onEvent: emit, inPlace: !target.worktree });

  const context = { register, pipeline, target, emit, signal, stopWaiting: supervisor.stopWaiting };
  const open: Batch['open'] = (id) =>
    RegisterRunSession.open(context, id, { ...picks, executor: executorOf(executors, id) });
  const openings: Batch['openings'] = new Map();
  for (const id of ids) {
    const opening = await open(id);
    if (opening instanceof RegisterRunSession) supervisor.vet(opening.task);
    openings.set(id, opening);
  }
  return { context, supervisor, openings, open };
}

/** The item is opened afresh under its lock, since a person or a joined run may have moved it by now. */
async function runItem(id: string, { context, open }: Batch): Promise<ItemResult> {
  const { register } = context;
  makeIgnoredFolder(register.project.runsDir);
  const { lock, owner } = await tryLock(runnerLockOf(register, id), { actor: 'exec-run', label: id });
  if (!lock) return notRun(id, 'skipped', `it is being run by ${describeOwner(owner)}`);
  try {
    const session = await open(id);
    return session instanceof RegisterRunSession ? await session.run() : session;
  } catch (error) {
    if (isTasukiError(error)) return notRun(id, 'failure', describeProblem(error));
    throw error;
  } finally {
    lock.release();
  }
}

function verdictOn(
  items: ItemResult[],
  { supervisor, context }: Batch,
): Pick<RegisterReport, 'status' | 'problem'> {
  const unfinished = items.filter(({ result }) => result !== 'success');
  if (unfinished.length === 0) return { status: 'completed' };
  if (context.signal?.aborted) return { status: 'cancelled' };
  const { stop } = supervisor;
  const problem = stop && { message: stop.message, hint: stop.hint };
  const failures = unfinished.filter(({ result }) => result === 'failure');
  if (failures.some(({ outcome }) => outcome?.status !== 'deferred')) return { status: 'failed', problem };
  if (stop) return { status: stop.status, problem };
  if (failures.length > 0) return { status: 'paused' };
  return { status: unfinished.some(({ result }) => result === 'stopped') ? 'cancelled' : 'completed' };
}
