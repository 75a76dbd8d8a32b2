import type { RunAgent } from '@tasuki/agent-runner';
import { openPipeline, runWorkerPool, Shift } from '@tasuki/pipeline-runner';
import type { EventListener, Problem, RunStatus, Task, TaskOutcome, Usage } from '@tasuki/run-contracts';
import type { RunMode } from '@tasuki/run-options';
import { makeIgnoredFolder } from '@tasuki/run-system';
import type { Board, TaskNode } from './board.ts';
import { launchFor, runTask, type Launch, type RunContext } from './run-task.ts';
import { checkTarget, selectTasks } from './selection.ts';
import { listStatuses, type TaskStatus } from './status.ts';

export interface ScheduleRunOptions {
  signal?: AbortSignal;
  onEvent?: EventListener;
  /** Takes every call in place of the project's agents. */
  runAgent?: RunAgent;
  /** Called once, when the input has been accepted and before the first task is claimed. */
  beforeFirstClaim?: () => Promise<void>;
}

export interface ScheduleReport {
  status: RunStatus;
  /** Of the tasks that this run took, in the order in which they ended. */
  outcomes: TaskOutcome[];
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
  const shift = new Shift(project, mode.limits, options.runAgent);
  const { checkout, runsDir, env, pipeline: settings } = project;
  const pipeline = await openPipeline({
    checkout,
    runsDir,
    env,
    settings,
    runAgent: shift.runAgent,
    onEvent: emit,
  });

  const run = new ScheduleRun(
    { board, pipeline, mode, emit, signal, stopWaiting: shift.stopWaiting },
    shift,
    options.beforeFirstClaim,
  );
  const report = await run.toEnd();
  emit({ type: 'run_ended', status: report.status, reason: report.problem?.message });
  return report;
}

class ScheduleRun {
  readonly #context: RunContext;
  readonly #shift: Shift;
  readonly #outcomes: TaskOutcome[] = [];
  readonly #running = new Set<Task>();
  /** A run takes each task once, so that one which stays unfinished cannot make it spin. */
  readonly #taken = new Set<string>();
  #beforeFirstClaim: ScheduleRunOptions['beforeFirstClaim'];
  #baseIsChecked: boolean;
  #rounds = 0;

  constructor(context: RunContext, shift: Shift, beforeFirstClaim: ScheduleRunOptions['beforeFirstClaim']) {
    this.#context = context;
    this.#shift = shift;
    this.#beforeFirstClaim = beforeFirstClaim;
    this.#baseIsChecked = !context.mode.checkBase;
  }

  async toEnd(): Promise<ScheduleReport> {
    this.#vetAgents();
    await runWorkerPool({
      maxParallel: this.#context.mode.parallel,
      fillSlots: (openSlots) => this.#fill(openSlots),
      runItem: (launch) => runTask(launch, this.#context),
      onSettled: ({ task }, outcome) => {
        this.#running.delete(task);
        if (!outcome) return;
        this.#outcomes.push(outcome);
        this.#shift.record(outcome);
      },
    });
    return this.#report();
  }

  /** A task that no agent can take is refused now, and not in the middle of the night. */
  #vetAgents(): void {
    const { board, mode } = this.#context;
    const laterTasks =
      mode.target.kind === 'auto' ? board.tasks.filter(({ id }) => board.stateOf(id) === 'todo') : [];
    for (const node of [...this.#untaken(), ...laterTasks])
      this.#shift.vet(launchFor(board, node, mode).task);
  }

  async #fill(openSlots: number): Promise<Launch[]> {
    const { board, mode, signal } = this.#context;
    const lastRound = mode.target.kind === 'auto' ? mode.target.rounds : Infinity;
    if (signal?.aborted || this.#shift.stop || this.#rounds >= lastRound) return [];

    const launches: Launch[] = [];
    for (const node of this.#untaken()) {
      if (launches.length === openSlots) break;
      const launch = launchFor(board, node, mode);
      if (this.#shift.hasRoomFor(launch.task, [...this.#running, ...launches.map(({ task }) => task)]))
        launches.push(launch);
    }
    if (launches.length === 0 || !(await this.#isReadyFor(launches))) return [];

    this.#rounds++;
    for (const { task } of launches) {
      this.#running.add(task);
      this.#taken.add(task.id);
    }
    return launches;
  }

  async #isReadyFor(launches: Launch[]): Promise<boolean> {
    const { board, pipeline, signal } = this.#context;
    makeIgnoredFolder(board.project.runsDir);
    if (!this.#baseIsChecked && launches.some(({ from }) => from === 'todo')) {
      this.#baseIsChecked = true;
      const base = await pipeline.checkBase(signal);
      if (!base.passed && !signal?.aborted) {
        const log = base.logPath === undefined ? '' : `The output is in ${base.logPath}. `;
        this.#shift.halt({
          message: `${pipeline.target} fails before any task has touched it: ${base.reason}`,
          hint: `${log}Mend that and commit, or add --no-base-check if a task is meant to mend it.`,
        });
      }
    }
    if (signal?.aborted || this.#shift.stop) return false;
    await this.#beforeFirstClaim?.();
    this.#beforeFirstClaim = undefined;
    return true;
  }

  #untaken(): TaskNode[] {
    const { board, mode } = this.#context;
    return selectTasks(board, mode.target).filter(
      ({ id }) => !this.#taken.has(id) && board.stateOf(id) !== 'done',
    );
  }

  #report(): ScheduleReport {
    const { board, signal } = this.#context;
    const ended = new Set(this.#outcomes.map(({ status }) => status));
    const hasWorkLeft = ended.has('interrupted') || ended.has('halted') || this.#untaken().length > 0;
    const stop = hasWorkLeft ? this.#shift.stop : undefined;

    let status: RunStatus = stop?.status ?? (ended.has('deferred') ? 'paused' : 'completed');
    if (status === 'completed' && ended.has('interrupted')) status = 'cancelled';
    if (ended.has('blocked')) status = 'failed';
    if (signal?.aborted && hasWorkLeft) status = 'cancelled';
    const problem = stop && { message: stop.message, hint: stop.hint };
    return {
      status,
      outcomes: this.#outcomes,
      tasks: listStatuses(board),
      problem,
      usage: this.#shift.usage,
    };
  }
}
