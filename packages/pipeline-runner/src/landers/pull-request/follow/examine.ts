import type { Comment, Job } from '@tasuki/forge';
import { marksIn, type TreeMerge } from '@tasuki/repo-integration/internal';
import { revisionIn, type Revision } from '../git/trailers.ts';
import type { Stop } from '../markers.ts';
import type { PullRequests } from '../pull-requests.ts';
import { forkPointsOf, joinTips, type Footing } from '../stack.ts';
import type { Pull } from '../standings.ts';
import { readConversation, type Conversation } from './conversation.ts';

/** How a branch's head lies to what it should stand on. */
export interface Position {
  head: string;
  /** The commit at which the task's own work begins. */
  fork: string;
  /** One commit that holds the footing's tips. */
  onto: string;
  /** The work as it would be on `onto`. */
  moved: TreeMerge;
  /** It holds commits that its base will never have, as after a squash of what it builds on. */
  isDetached: boolean;
  /** The branch's own commits, newest first. */
  own: { commit: string; message: string }[];
}

/** What an open pull request calls for. */
export interface Findings extends Position, Omit<Conversation, 'unanswered' | 'stops'> {
  /** Comments that no run has been given yet. */
  fresh: Comment[];
  /** Comments that a run has stopped on. */
  held: Comment[];
  /** Commits that were pushed by a runner that died before it had replied. */
  owed: (Revision & { commit: string })[];
  jobs: Job[];
  /** The failed jobs for which the work may be to blame. */
  failed: Job[];
  /** Commits for CI since a person last asked for something. */
  repairs: number;
  mustMove: boolean;
  stops: Stop[];
  /** The one that still holds. */
  stop?: Stop;
}

/** Gives the reason if nothing can be done about it now. */
export async function examine(pulls: PullRequests, pull: Pull, footing: Footing): Promise<Findings | string> {
  const head = pulls.remote.tipOf(pull.branch);
  if (!head) return `${pulls.remote.name} has no branch ${pull.branch}`;
  const position = await positionOf(pulls, head, footing);
  if (typeof position === 'string') return position;
  const { unanswered, ...conversation } = await readConversation(pulls, pull);
  const { jobs, failed, isMendedBelow } = await judgeJobs(pulls, position, footing);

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
    repairs: revisions.slice(0, asked < 0 ? undefined : asked).filter(({ isRepair }) => isRepair).length,
    mustMove,
    stop: stop && stillHolds(stop) ? stop : undefined,
  };
}

export async function positionOf(
  pulls: PullRequests,
  head: string,
  footing: Footing,
): Promise<Position | string> {
  const { commits } = pulls;
  const forks = await forkPointsOf(pulls, head, footing);
  if (forks.length === 0) return `its branch shares no history with ${footing.base}`;
  const [fork, onto] = [await joinTips(pulls, forks), await joinTips(pulls, footing.tips)];
  if (typeof fork === 'string') return fork;
  if (typeof onto === 'string') return onto;
  const lasting = await Promise.all(
    forks.map((commit) => commits.anyHolds([...footing.tips, footing.rootTip], commit)),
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

/** `isMendedBelow`: a job failed where the work began, and no longer fails there. */
async function judgeJobs(
  pulls: PullRequests,
  { head }: Position,
  footing: Footing,
): Promise<Pick<Findings, 'jobs' | 'failed'> & { isMendedBelow: boolean }> {
  const jobs = await pulls.jobsOn(head);
  const without = async (candidates: Job[], commits: readonly string[]): Promise<Job[]> => {
    if (candidates.length === 0) return [];
    const theirs = (await Promise.all([...new Set(commits)].map((commit) => pulls.jobsOn(commit)))).flat();
    return candidates.filter(
      (job) => !theirs.some((other) => other.state === 'failed' && nameOf(other) === nameOf(job)),
    );
  };
  const notShared = await without(
    jobs.filter(({ state }) => state === 'failed'),
    [...footing.tips, footing.rootTip],
  );
  const forks = notShared.length > 0 ? await forkPointsOf(pulls, head, footing) : [];
  const failed = await without(notShared, forks);
  const isCurrent = footing.tips.every((tip) => forks.includes(tip));
  return { jobs, failed, isMendedBelow: failed.length < notShared.length && !isCurrent };
}

/** Gitea's Actions end a job's name with the event that started it. */
function nameOf({ name }: Job): string {
  return name.replace(/ \((push|pull_request\w*)\)$/, '');
}
