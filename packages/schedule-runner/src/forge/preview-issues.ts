import { openPullRequests } from '@tasuki/pipeline-runner/pull-requests';
import type { IssueChoice } from '@tasuki/run-options';
import { Board } from '../board/board.ts';
import type { PassedOver } from '../run/choose-task.ts';
import { siteOf } from './follow-board.ts';
import { IssueTasks } from './issue-tasks.ts';

/** The board as a run of these issues would have it, without those that wait for a review or a reply. Writes nothing. */
export async function boardWithIssues(
  board: Board,
  { label, alone }: IssueChoice,
): Promise<{ board: Board; refused: PassedOver[] }> {
  const pulls = await openPullRequests(siteOf(board.project), { use: 'preview' });
  const read = await new IssueTasks(board, label).read(pulls);
  const issues = read.flatMap((each) =>
    'node' in each && !each.stop && !pulls.of(each.node.id) ? each.node : [],
  );
  const others = alone ? [] : board.graph.sorted.filter(({ issue }) => issue === undefined);
  return {
    board: await Board.openWith(board.project, { nodes: [...others, ...issues] }),
    refused: read.filter((each) => 'reason' in each),
  };
}
