import {
  noUsage,
  TasukiError,
  type AgentCall,
  type AgentOutcome,
  type Checkpoint,
  type Task,
} from '@tasuki/run-contracts';
import type { Pipeline } from '@tasuki/pipeline-runner';
import type { Plan } from '../attempt/plan.ts';
import { runMetered, type CallSignals, type RunContext } from '../attempt/run-context.ts';
import type { Stop } from '../attempt/stops.ts';
import type { LiveCall, Settlement } from '../replay/deliveries.ts';
import { endOf } from './task-value.ts';
import type { TaskWork } from './work.ts';

/** The live `task()` calls of one attempt. They share a pipeline, and so a target branch and a merge queue. */
export class Tasks {
  readonly #context: RunContext;
  readonly #plan: Plan;
  /** By task id. */
  readonly #callIds = new Map<string | undefined, number>();
  #pipeline: Promise<Pipeline> | undefined;
  #baseCheck: Promise<void> | undefined;

  constructor(context: RunContext, plan: Plan) {
    this.#context = context;
    this.#plan = plan;
  }

  async run({ issued }: LiveCall, work: TaskWork, signals: CallSignals): Promise<Settlement | Stop> {
    const { spending, emit } = this.#context;
    const landed = this.#plan.history.landed.get(issued.content);
    if (landed) return { value: landed };

    const pipeline = await (this.#pipeline ??= this.#openPipeline());
    const checkpoint = pipeline.checkpointOf(work.task.id);
    // A task that has begun may need no more agents, so a cap stops it only when it does.
    const refusal = checkpoint ? undefined : spending.refusal();
    if (refusal) return refusal;
    const task = this.#withAgents(work, checkpoint);
    if (!checkpoint && work.baseCheck) await (this.#baseCheck ??= checkBase(pipeline, signals.signal));
    // The run may have found a reason to stop during the wait, and that reason is the one it reports.
    if (signals.stopWaiting.aborted) return { status: 'cancelled' };

    this.#callIds.set(task.id, issued.id);
    emit({ type: 'task_started', taskId: task.id, title: task.title, resumed: checkpoint !== undefined });
    const startedAt = performance.now();
    const outcome = await pipeline.run(task, { ...signals, checks: work.checks });
    emit({ type: 'task_ended', outcome });
    // Short of a cancel, it is a cap that kept one of its agents from starting.
    const overCap = outcome.status === 'interrupted' && !signals.signal.aborted && spending.refusal();
    return overCap || endOf(outcome, Math.round(performance.now() - startedAt));
  }

  #withAgents({ task, agent }: TaskWork, checkpoint: Checkpoint | undefined): Task {
    const { agents, project } = this.#context;
    // A new hash starts a task anew, which must not happen to one that may have landed.
    const mayHaveLanded = checkpoint?.repositories.some(({ merge }) => merge.status !== 'pending');
    return {
      ...task,
      hash: checkpoint && mayHaveLanded ? checkpoint.task.hash : task.hash,
      executors: agents.candidates(agent),
      reporters: project.reporter === undefined ? [] : agents.candidates(project.reporter),
    };
  }

  async #openPipeline(): Promise<Pipeline> {
    const { openPipeline } = await import('./task-pipeline.ts');
    const { project, emit } = this.#context;
    const { checkout, runsDir, env, workers, pipeline: settings } = project;
    return openPipeline({
      checkout,
      runsDir,
      env,
      settings,
      workers,
      runAgent: this.#runAgent,
      onEvent: emit,
    });
  }

  readonly #runAgent = async (call: AgentCall): Promise<AgentOutcome> => {
    const callId = this.#callIds.get(call.env?.TASUKI_TASK_ID);
    if (callId === undefined) throw new Error('The pipeline called an agent for no task');
    if (!this.#context.spending.refusal()) return runMetered(call, callId, this.#context);
    return { status: 'cancelled', agent: call.candidates[0]?.name ?? '', usage: noUsage, launches: 0 };
  };
}

async function checkBase(pipeline: Pipeline, signal: AbortSignal): Promise<void> {
  const base = await pipeline.checkBase(signal);
  if (base.passed) return;
  const log = base.logPath === undefined ? '' : `The output is in ${base.logPath}. `;
  throw new TasukiError(
    'invalid_input',
    `${pipeline.target} fails before any task has touched it: ${base.reason}`,
    {
      hint: `${log}Mend that, commit and resume, or give baseCheck: false to a task that is meant to mend it.`,
    },
  );
}
