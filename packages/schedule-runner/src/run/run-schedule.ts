import {
  isTasukiError,
  toProblem,
  type EventListener,
  type Problem,
  type RunAgent,
  type RunStatus,
  type Task,
  type TaskOutcome,
  type Usage,
} from '@tasuki/run-contracts';
import { runWorkerPool } from '@tasuki/pipeline-runner';
import { RunSupervisor } from '@tasuki/pipeline-runner/internal';
import type { RunMode } from '@tasuki/run-options';
import { makeIgnoredFolder } from '@tasuki/run-system';
import type { Board, TaskNode } from '../board/board.ts';
import { chooseTask, reasonOf, type ChosenTask, type PassedOver } from './choose-task.ts';
import { runTask, type RunContext } from './claim-task.ts';
import { checkTarget, selectTasks, untidyTasks } from './selection.ts';
import { listStatuses, type TaskStatus } from '../views/status.ts';

export interface ScheduleRunOptions {
  signal?: AbortSignal;
  onEvent?: EventListener;
  /** Takes every call in place of the project's agents. */
  runAgent?: RunAgent;
  /** @internal Called just before each task is claimed, when no other runner can take it any more. */
  beforeClaim?: () => Promise<void>;
  /** @internal Called after each completion, before more tasks start. If it is refused, no more do. */
  betweenRounds?: () => Promise<void>;
}

export interface ScheduleReport {
  status: RunStatus;
  /** Of the tasks that this run took, in the order in which they ended. */
  outcomes: TaskOutcome[];
  passedOver: PassedOver[];
  /** Every task, as it stands now. */
  tasks: TaskStatus[];
  /** Why no more tasks were started. */
  problem?: Problem;
  usage: Usage;
}

/** Runs the tasks that the mode selects. Rejects only when the input is refused, or a record fails. */
export async function runSchedule(
  board: Board,
  mode: RunMode,
  options: ScheduleRunOptions = {},
): Promise<ScheduleReport> {
  const { project } = board;
  const { signal, onEvent: emit = () => {} } = options;
  checkTarget(board, mode.target);
  const supervisor = new RunSupervisor(project, mode.limits, options.runAgent);
  const pipeline = await supervisor.openPipeline({ onEvent: emit });

  const run = new ScheduleRun(
    {
      board,
      pipeline,
      mode,
      emit,
      signal,
      stopWaiting: supervisor.stopWaiting,
      beforeClaim: options.beforeClaim,
    },
    supervisor,
    options,
  );
  const report = await run.toEnd();
  emit({ type: 'run_ended', status: report.status, reason: report.problem?.message });
  return report;
}

class ScheduleRun {
  readonly #context: RunContext;
  readonly #supervisor: RunSupervisor;
  readonly #outcomes: TaskOutcome[] = [];
  readonly #running = new Set<Task>();
  /** A run takes each task once, so that one which stays unfinished cannot make it spin. */
  readonly #taken = new Set<string>();
  readonly #passedOver: PassedOver[] = [];
  readonly #untidy: TaskNode[];
  readonly #betweenRounds: ScheduleRunOptions['betweenRounds'];
  #baseIsChecked: boolean;
  #rounds = 0;
  #roundFailed = false;

  constructor(context: RunContext, supervisor: RunSupervisor, { betweenRounds }: ScheduleRunOptions) {
    this.#context = context;
    this.#supervisor = supervisor;
    this.#betweenRounds = betweenRounds;
    this.#untidy = untidyTasks(context.board);
    this.#baseIsChecked = !context.mode.checkBase;
  }

  async toEnd(): Promise<ScheduleReport> {
    this.#vetAgents();
    this.#context.emit({ type: 'tasks_planned', count: this.#countPlanned() });
    await runWorkerPool({
      maxParallel: this.#context.mode.parallel,
      fillSlots: (openSlots) => this.#fill(openSlots),
      runItem: (chosen) => runTask(chosen, this.#context),
      onSettled: ({ task }, outcome) => {
        this.#running.delete(task);
        if (!outcome) return;
        this.#outcomes.push(outcome);
        this.#supervisor.record(outcome);
      },
    });
    return this.#report();
  }

  #countPlanned(): number {
    const { board, mode } = this.#context;
    const ready = this.#untaken();
    if (mode.target.kind !== 'auto') return ready.length;
    const later = mode.target.rounds > 1 ? board.tasks.filter(({ id }) => board.stateOf(id) === 'todo') : [];
    return Math.min(new Set([...ready, ...later]).size, mode.target.rounds * mode.parallel);
  }

  /** A task that no agent can take is refused now, and not in the middle of the night. */
  #vetAgents(): void {
    const { board, mode } = this.#context;
    const laterTasks =
      mode.target.kind === 'auto' ? board.tasks.filter(({ id }) => board.stateOf(id) === 'todo') : [];
    for (const node of [...this.#untaken(), ...laterTasks]) {
      const chosen = chooseTask(board, node, mode);
      if ('task' in chosen) this.#supervisor.vet(chosen.task);
    }
  }

  async #fill(openSlots: number): Promise<ChosenTask[]> {
    const { board, mode, signal } = this.#context;
    const lastRound = mode.target.kind === 'auto' ? mode.target.rounds : Infinity;
    if (signal?.aborted || this.#supervisor.stop || this.#rounds >= lastRound) return [];
    if (this.#rounds > 0) await this.#endRound();

    const batch: ChosenTask[] = [];
    for (const node of this.#startable()) {
      if (batch.length === openSlots) break;
      const running = [...this.#running, ...batch.map(({ task }) => task)];
      const chosen = chooseTask(board, node, mode, running);
      if (!('task' in chosen)) this.#passOver(chosen);
      else if (this.#supervisor.hasRoomFor(chosen.task, running)) batch.push(chosen);
    }
    if (batch.length === 0 || !(await this.#isReadyFor(batch))) return [];

    if (batch.some(({ from }) => from !== 'done')) this.#rounds++;
    for (const { task } of batch) {
      this.#running.add(task);
      this.#taken.add(task.id);
    }
    return batch;
  }

  async #endRound(): Promise<void> {
    try {
      await this.#betweenRounds?.();
    } catch (error) {
      if (!isTasukiError(error)) throw error;
      this.#roundFailed = true;
      this.#supervisor.halt(toProblem(error));
    }
  }

  #passOver(task: PassedOver): void {
    this.#taken.add(task.id);
    this.#passedOver.push(task);
  }

  async #isReadyFor(batch: ChosenTask[]): Promise<boolean> {
    const { board, pipeline, signal } = this.#context;
    makeIgnoredFolder(board.project.runsDir);
    if (!this.#baseIsChecked && batch.some(({ from }) => from === 'todo')) {
      this.#baseIsChecked = true;
      await this.#supervisor.checkBase(pipeline, signal);
    }
    return !signal?.aborted && !this.#supervisor.stop;
  }

  /** A merge brings its `complete` event a moment before the branch moves, and dependants need the branch. */
  #startable(): TaskNode[] {
    const { board } = this.#context;
    const untidy = this.#untidy.filter(({ id }) => !this.#taken.has(id));
    const isLanding = [...this.#running].some(({ id }) => board.stateOf(id) === 'done');
    return untidy.length > 0 || (isLanding && board.project.schedule.eventsInGit) ? untidy : this.#untaken();
  }

  #untaken(): TaskNode[] {
    const { board, mode } = this.#context;
    const selected = selectTasks(board, mode.target).filter(({ id }) => board.stateOf(id) !== 'done');
    return [...new Set([...this.#untidy, ...selected])].filter(({ id }) => !this.#taken.has(id));
  }

  /** Any of them may have been this run's to take, unless it was given a task by name. */
  #unreadable(): PassedOver[] {
    const { board, mode } = this.#context;
    if ('id' in mode.target && mode.target.id !== undefined) return [];
    return board.tasks.flatMap(({ id }) => {
      const fault = board.faultOf(id);
      return fault ? { id, reason: reasonOf(fault) } : [];
    });
  }

  #report(): ScheduleReport {
    const { board, signal } = this.#context;
    const ended = new Set(this.#outcomes.map(({ status }) => status));
    const hasWorkLeft = ended.has('interrupted') || ended.has('halted') || this.#untaken().length > 0;
    const stop = hasWorkLeft || this.#roundFailed ? this.#supervisor.stop : undefined;

    let status: RunStatus = stop?.status ?? (ended.has('deferred') ? 'paused' : 'completed');
    if (status === 'completed' && ended.has('interrupted')) status = 'cancelled';
    const noneCouldStart = ended.size === 0 && this.#passedOver.length > 0;
    const unreadable = this.#unreadable();
    if (ended.has('blocked') || noneCouldStart || unreadable.length > 0) status = 'failed';
    if (signal?.aborted && hasWorkLeft) status = 'cancelled';
    const problem = stop && { message: stop.message, hint: stop.hint, location: stop.location };
    return {
      status,
      outcomes: this.#outcomes,
      passedOver: [...this.#passedOver, ...unreadable],
      tasks: listStatuses(board),
      problem,
      usage: this.#supervisor.usage,
    };
  }
}
