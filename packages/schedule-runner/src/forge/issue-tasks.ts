import {
  objectionTo,
  readIssue,
  Recent,
  type IssueTalk,
  type PullRequests,
} from '@tasuki/pipeline-runner/pull-requests';
import { defineIssueTask, issueTaskId, type OneOffTask } from '@tasuki/run-options/internal';
import type { Board } from '../board/board.ts';
import type { PassedOver } from '../run/choose-task.ts';

export interface IssueTask extends OneOffTask, Pick<IssueTalk, 'stops'> {
  number: number;
  /** The last stop, unless a writer has commented or the text has changed since. */
  stop?: IssueTalk['stops'][number];
}

/** The open issues with one label, as tasks. An issue is read again only when it has changed. */
export class IssueTasks {
  readonly #board: Board;
  readonly #label: string;
  readonly #recent = new Recent<IssueTask | PassedOver>();

  constructor(board: Board, label: string) {
    this.#board = board;
    this.#label = label;
  }

  /** Oldest first. */
  async read(pulls: PullRequests): Promise<(IssueTask | PassedOver)[]> {
    const issues = (await pulls.forge.issues(this.#label)).toSorted((a, b) => a.number - b.number);
    await pulls.refresh(issues.map(({ number }) => issueTaskId(number)));
    const forgeTime = Math.max(...issues.map(({ updatedAt }) => updatedAt));
    const read: (IssueTask | PassedOver)[] = [];
    for (const issue of issues)
      read.push(await this.#recent.of(issue, forgeTime, () => this.#taskOf(pulls, issue)));
    return read;
  }

  forget(number: number): void {
    this.#recent.forget(number);
  }

  async #taskOf(
    pulls: PullRequests,
    issue: Parameters<typeof readIssue>[1],
  ): Promise<IssueTask | PassedOver> {
    const { number, url } = issue;
    const { prompt, addition, stops, isAnswered } = await readIssue(pulls, issue);
    const defined = defineIssueTask(this.#board.project, prompt, { number, addition });
    const { id, task } = defined.node;
    const stored = this.#board.graph.nodes.get(id);
    if (stored && stored.issue !== number)
      return { id, reason: `${url} is refused: another task has its id` };
    // Tasuki's own comment and pull request change the issue too, and they tell which text was taken.
    const wasAccepted = [stored?.task?.hash, pulls.of(id)?.hash, ...stops.map(({ hash }) => hash)].includes(
      task?.hash,
    );
    const objection = await objectionTo(pulls, issue, this.#label, wasAccepted);
    if (objection) return { id, reason: `${url} is refused: ${objection}` };
    const last = stops.at(-1);
    return { ...defined, number, stops, stop: !isAnswered && last?.hash === task?.hash ? last : undefined };
  }
}
