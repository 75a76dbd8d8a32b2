import { setTimeout as sleep } from 'node:timers/promises';
import type { OfferedTask, SourceSummary, TaskSource } from '@tasuki/pipeline-runner';
import { isTasukiError, toProblem, type Problem } from '@tasuki/run-contracts';
import { resumeTimeOf } from '../board/runner-events.ts';
import type { PassedOver } from '../run/choose-task.ts';
import type { ScheduleContext } from '../run/claim-task.ts';
import type { ScheduleSource } from '../run/schedule-source.ts';
import { IssueSource } from './issue-source.ts';
import { PullRequestSource } from './pull-request-source.ts';

/** A task that is paused is tried again after this many polls. */
const POLLS_PER_RETRY = 10;
/** While the forge is down, the time between polls doubles up to this many times its length. */
const MOST_BACK_OFF = 8;

/** Looks at the forge before it offers anything, and pauses the run if it cannot. Under `watch` it then stays and polls. */
export class ForgeSource implements TaskSource {
  readonly #context: ScheduleContext;
  readonly #inner: PullRequestSource | IssueSource;
  #fault: Problem | undefined;
  #faults = 0;
  #hasWorked = false;
  #isCurrent = false;

  constructor(context: ScheduleContext) {
    const { target } = context.mode;
    // An issue's task begins only in a run that has just seen its label.
    const isWanted = (id: string): boolean =>
      target.kind !== 'auto' ||
      context.board.graph.nodes.get(id)?.issue === undefined ||
      context.board.stateOf(id) !== 'todo';
    this.#context = context;
    this.#inner =
      target.kind === 'auto' && target.issues
        ? new IssueSource(context, target.issues)
        : new PullRequestSource({ ...context, isWanted });
  }

  get schedule(): ScheduleSource {
    return this.#inner.schedule;
  }

  get passedOver(): PassedOver[] {
    return [...this.schedule.passedOver, ...(this.#inner instanceof IssueSource ? this.#inner.refused : [])];
  }

  /** Says whether the forge has answered. */
  async look(): Promise<boolean> {
    const { signal, emit } = this.#context;
    try {
      await this.#inner.look();
      [this.#fault, this.#faults, this.#hasWorked] = [undefined, 0, true];
    } catch (error) {
      if (signal?.aborted) return false;
      if (!isTasukiError(error) || error.code !== 'forge_failed') throw error;
      if (this.#isWatching && this.#faults++ === 0)
        emit({ type: 'notice', message: `${error.message}; the watch goes on` });
      this.#fault = toProblem(error);
    }
    this.#isCurrent = true;
    return !this.#fault;
  }

  async next(slots: number): Promise<readonly OfferedTask[] | Problem> {
    const { mode, signal } = this.#context;
    for (let polls = 1; ; polls++) {
      if (!this.#isCurrent) await this.look();
      this.#isCurrent = false;
      const offers = this.#fault || signal?.aborted ? [] : await this.#inner.next(slots);
      // The end of a task that is running brings the next look.
      if ('message' in offers || offers.length > 0 || slots < mode.parallel || !(await this.#waitForPoll()))
        return offers;
      if (polls % POLLS_PER_RETRY === 0) this.#inner.startOver();
    }
  }

  summary(): SourceSummary {
    const summary = this.#inner.summary();
    return this.#fault ? { hasWorkLeft: true, hasFailed: false, pause: this.#fault } : summary;
  }

  /** A fault at the very start, such as a missing token, is not waited out. */
  get #isWatching(): boolean {
    const { target } = this.#context.mode;
    return this.#hasWorked && 'watch' in target && target.watch === true;
  }

  /** Says whether the run goes on. */
  async #waitForPoll(): Promise<boolean> {
    const { project, supervisor, signal } = this.#context;
    const stop = AbortSignal.any([supervisor.deadline, signal ?? []].flat());
    if (!this.#isWatching || !this.#awaitsAnything() || supervisor.reachedLimit) return false;
    const pollMs = (project.pipeline.forge?.pollMs ?? 0) * Math.min(2 ** this.#faults, MOST_BACK_OFF);
    return sleep(pollMs, true, { signal: stop }).catch(() => false);
  }

  /** A new issue may come at any time. */
  #awaitsAnything(): boolean {
    const { board } = this.#context;
    if (this.#inner instanceof IssueSource || this.#fault) return true;
    return this.#inner.tasks.some(
      ({ id }) =>
        board.pullRequestOf(id)?.status === 'in-review' || resumeTimeOf(board.recordOf(id)) !== undefined,
    );
  }
}
