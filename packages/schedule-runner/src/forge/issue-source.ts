import type { OfferedTask, SourceSummary, TaskSource } from '@tasuki/pipeline-runner';
import { describeStop, pullRequestsOf, type PullRequests } from '@tasuki/pipeline-runner/pull-requests';
import type { IssueChoice } from '@tasuki/run-options';
import type { Problem } from '@tasuki/run-contracts';
import { removeOneOffTask } from '@tasuki/run-options/internal';
import type { NewScheduleEvent } from '@tasuki/run-store';
import { claimEvent, unblockEvent } from '../board/runner-events.ts';
import type { PassedOver } from '../run/choose-task.ts';
import type { ScheduleContext } from '../run/claim-task.ts';
import type { ScheduleSource } from '../run/schedule-source.ts';
import { blockIn, siteOf } from './follow-board.ts';
import { IssueTasks, type IssueTask } from './issue-tasks.ts';
import { PullRequestSource } from './pull-request-source.ts';

const ACTOR = 'tasuki';

/** Makes a task of each open issue with a label. Why one cannot go on is posted there, and a reply lets it go on. */
export class IssueSource implements TaskSource {
  readonly #context: ScheduleContext;
  readonly #issues: IssueTasks;
  readonly #inner: PullRequestSource;
  #accepted = new Map<string, IssueTask>();
  #refused: PassedOver[] = [];

  /** `alone`: the project's other tasks are left out. */
  constructor(context: ScheduleContext, { label, alone }: IssueChoice) {
    const isWanted = (id: string): boolean =>
      this.#accepted.has(id) || (!alone && context.board.graph.nodes.get(id)?.issue === undefined);
    this.#context = context;
    this.#issues = new IssueTasks(context.board, label);
    this.#inner = new PullRequestSource({ ...context, isWanted });
  }

  get schedule(): ScheduleSource {
    return this.#inner.schedule;
  }

  get refused(): PassedOver[] {
    return this.#refused;
  }

  async look(): Promise<void> {
    const { board, project, signal } = this.#context;
    const pulls = await pullRequestsOf(siteOf(project), signal);
    const read = await this.#issues.read(pulls);
    const before = this.#accepted;
    this.#refused = read.filter((each) => 'reason' in each);
    this.#accepted = new Map(read.flatMap((each) => ('node' in each ? [[each.node.id, each]] : [])));
    const changed = [...this.#accepted].filter(([id, task]) => before.get(id) !== task);
    const unwanted = board.tasks.filter(
      ({ id, issue }) => issue !== undefined && !this.#accepted.has(id) && board.stateOf(id) === 'todo',
    );
    for (const [, task] of changed) await task.save();
    for (const { id } of unwanted) if (!pulls.of(id)) removeOneOffTask(project, id);
    if (changed.length + unwanted.length > 0) await board.reload();
    await this.#inner.look();
    // Once there is a pull request, the talk goes on there.
    for (const [id, task] of this.#accepted)
      if (!board.pullRequestOf(id)) await this.#agreeOnStop(pulls, task);
  }

  next(slots: number): Promise<readonly OfferedTask[] | Problem> {
    return this.#inner.next(slots);
  }

  startOver(): void {
    this.#inner.startOver();
  }

  summary(): SourceSummary {
    const ids = this.#refused.map(({ id }) => id).join(', ');
    return {
      ...this.#inner.summary(),
      ...(ids && { pause: { message: `a person must look at what was refused: ${ids}` } }),
    };
  }

  /** The issue tells a new clone that the task is blocked, and this clone tells the issue. */
  async #agreeOnStop(
    pulls: PullRequests,
    { node: { id, task }, number, stop, stops }: IssueTask,
  ): Promise<void> {
    const { board } = this.#context;
    const block = blockIn(board, id);
    if (block && !stops.some(({ key }) => key === block.key)) {
      const { checkpoint, ...told } = block;
      const body = describeStop(told, pulls.mask, checkpoint?.task.hash ?? task?.hash);
      await pulls.forge.comment(number, body).finally(() => this.#issues.forget(number));
    } else if (block && !stop) {
      await board.write(() => (blockIn(board, id) ? [unblockEvent(id, ACTOR, board.recordOf(id))] : []));
      this.schedule.takeAgain(id);
    } else if (stop && !board.recordOf(id).claim && board.stateOf(id) === 'todo') {
      const meta = {
        block_cause: stop.cause,
        stop_key: stop.key,
        ...(stop.asks && { block_asks: stop.asks }),
      };
      const blocking: NewScheduleEvent = { type: 'block', task_id: id, by: ACTOR, msg: stop.reason, meta };
      await board.write(() => [claimEvent(id, ACTOR, {}), blocking]);
    }
  }
}
