import type { Comment, Job } from '@tasuki/forge';
import { marksIn, type TreeMerge } from '@tasuki/repo-integration/internal';
import { revisionIn, type Revision } from '../git/trailers.ts';
import type { Stop } from '../markers.ts';
import type { PullRequests } from '../pull-requests.ts';
import { forkPointsOf, joinTips, type Stack } from '../stack.ts';
import type { Pull } from '../standings.ts';
import { readConversation, type Conversation } from './conversation.ts';
import { judgeJobs, type Blame } from './judge-jobs.ts';

/** How a branch's head lies to what it should stand on. */
export interface Position {
  head: string;
  /** The commit at which the task's own work begins. */
  fork: string;
  /** One commit that holds the stack's tips. */
  onto: string;
  /** The work as it would be on `onto`. */
  moved: TreeMerge;
  /** It holds commits that its base will never have, as after a squash of what it builds on. */
  isDetached: boolean;
  /** The branch's own commits, newest first. */
  own: { commit: string; message: string }[];
}

/** What an open pull request calls for. */
export interface Findings
  extends Position, Pick<Blame, 'failed' | 'undecided'>, Omit<Conversation, 'unanswered' | 'stops'> {
  /** Comments that no run has been given yet. */
  fresh: Comment[];
  /** Comments that a run has stopped on. */
  held: Comment[];
  /** Commits that were pushed by a runner that died before it had replied. */
  owed: (Revision & { commit: string })[];
  jobs: Job[];
  /** Commits for CI since a person last asked for something. */
  repairs: number;
  mustMove: boolean;
  stops: Stop[];
  /** The one that still holds. */
  stop?: Stop;
}

/** Gives the reason if nothing can be done about it now. */
export async function examine(pulls: PullRequests, pull: Pull, stack: Stack): Promise<Findings | string> {
  const head = pulls.remote.tipOf(pull.branch);
  if (!head) return `${pulls.remote.name} has no branch ${pull.branch}`;
  const position = await positionOf(pulls, head, stack);
  if (typeof position === 'string') return position;
  const { unanswered, ...conversation } = await readConversation(pulls, pull);
  const { jobs, failed, undecided, isMendedBelow } = await judgeJobs(pulls, head, stack);

  const revisions = position.own.map(({ commit, message }) => ({
    commit,
    ...revisionIn(message),
    isWhole: marksIn(message, commit).length > 0,
  }));
  const asked = revisions.findIndex(({ answers, isWhole }) => answers.length > 0 || isWhole);
  const open = unanswered.filter(({ id }) => !revisions.some(({ answers }) => answers.includes(id)));
  const held = open.filter(({ id }) => conversation.stops.some((stop) => stop.held?.includes(id)));
  const mustMove = position.isDetached || position.moved.conflict !== undefined || isMendedBelow;
  const stillHolds = ({ held: ids = [], about = [] }: Stop): boolean =>
    ids.length + about.length === 0 ||
    held.length > 0 ||
    (about.includes('ci') && failed.length > 0) ||
    (about.includes('base') && mustMove);
  const stop = conversation.stops.findLast((each) => each.head === head);
  return {
    ...position,
    ...conversation,
    fresh: open.filter((comment) => !held.includes(comment)),
    held,
    owed: revisions.filter(({ answers }) => unanswered.some(({ id }) => answers.includes(id))),
    jobs,
    failed,
    undecided,
    repairs: revisions.slice(0, asked < 0 ? undefined : asked).filter(({ isRepair }) => isRepair).length,
    mustMove,
    stop: stop && stillHolds(stop) ? stop : undefined,
  };
}

export async function positionOf(
  pulls: PullRequests,
  head: string,
  stack: Stack,
): Promise<Position | string> {
  const { commits } = pulls;
  const forks = await forkPointsOf(pulls, head, stack);
  if (forks.length === 0) return `its branch shares no history with ${stack.base}`;
  const [fork, onto] = [await joinTips(pulls, forks), await joinTips(pulls, stack.tips)];
  if (typeof fork === 'string') return fork;
  if (typeof onto === 'string') return onto;
  const lasting = await Promise.all(
    forks.map((commit) => commits.anyHolds([...stack.tips, stack.rootTip], commit)),
  );
  return {
    head,
    fork: fork.commit,
    onto: onto.commit,
    moved: await commits.mergeSince(fork.commit, head, onto.commit),
    isDetached: lasting.includes(false),
    own: await commits.ownCommits(head, forks),
  };
}
