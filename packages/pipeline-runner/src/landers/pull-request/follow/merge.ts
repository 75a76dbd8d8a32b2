import type { Refusal } from '@tasuki/forge';
import { withMark } from '@tasuki/repo-integration/internal';
import type { PullRequests } from '../pull-requests.ts';
import type { Stack } from '../stack.ts';
import type { Pull, Standing } from '../standings.ts';
import { examine, type Findings } from './examine.ts';

type Delay = Pick<Standing, 'note' | 'due' | 'isBehind'>;

/** How long CI gets to report that it has begun, in a project that has CI. */
const CI_START_MS = 5 * 60_000;

/** For a pull request against which nothing stands but the forge's own rules. */
export async function mergeIfAllowed(
  pulls: PullRequests,
  pull: Pull,
  task: { id: string; hash: string },
  { findings, stack }: { findings: Findings; stack: Stack },
): Promise<Delay | 'merged'> {
  const { merge: method } = pulls.options.settings;
  const { head, onto, moved, jobs } = findings;
  if (method === 'never' || !pulls.mayAct) return {};
  const delay = ({ reason, isBehind }: Refusal): Delay =>
    isBehind
      ? { note: `must catch up with ${pull.base}`, due: `${head} behind ${onto}`, isBehind }
      : { note: `cannot be merged yet: ${reason}` };

  const isNew = Date.now() - (await pulls.commits.timeOf(head)) < CI_START_MS;
  if (jobs.length === 0 && isNew && (await pulls.jobsOn(stack.rootTip)).length > 0)
    return { note: 'waits for CI to start' };
  const obstacle = await obstacleTo(pulls, pull, findings);
  if (obstacle) return delay(obstacle);
  // A reviewer's commit, or a base that has moved, makes a tree that the gates have not seen.
  if (moved.tree !== pull.checked)
    return { note: 'must pass the gates as it would be merged', due: `${head} check ${onto}` };

  pulls.forget(pull);
  await pulls.refresh();
  const now = await examine(pulls, pull, stack);
  const isAsBefore =
    typeof now !== 'string' &&
    now.head === head &&
    pulls.remote.tipOf(pull.base) === stack.rootTip &&
    pulls.of(task.id)?.base === pull.base;
  if (
    !isAsBefore ||
    now.fresh.length + now.objectors.length > 0 ||
    now.jobs.some(({ state }) => state !== 'passed')
  )
    return {};
  const title = `${pull.title} (#${pull.number})`;
  const message = withMark('', { id: task.id, hash: pull.hash ?? task.hash }).trim();
  const refusal = await pulls.forge.merge(pull.number, { method, head, title, message });
  if (refusal) {
    remember(pulls, pull, head, refusal);
    return delay(refusal);
  }
  pulls.note(await pulls.forge.pullRequest(pull.number));
  await pulls.refresh();
  return 'merged';
}

/** The answer stands until the pull request changes, or its CI is asked about again. */
async function obstacleTo(
  pulls: PullRequests,
  pull: Pull,
  { head, jobs }: Findings,
): Promise<Refusal | undefined> {
  const known = pulls.looks.get(head)?.obstacle;
  if (known?.updatedAt === pull.updatedAt) return known.refusal;
  const refusal = await pulls.forge.obstacleTo(pull, { jobs, reviews: (await pulls.talkOn(pull)).reviews });
  remember(pulls, pull, head, refusal);
  return refusal;
}

function remember(
  { looks }: PullRequests,
  { updatedAt }: Pull,
  head: string,
  refusal: Refusal | undefined,
): void {
  const look = looks.get(head);
  if (look) look.obstacle = { updatedAt, refusal };
}
