import type { Job } from '@tasuki/forge';
import type { PullRequests } from '../pull-requests.ts';
import { forkPointsOf, type Stack } from '../stack.ts';

/** A head's failed jobs, but for those that fail without its work too. */
export interface Blame {
  /** The work may be to blame. */
  failed: Job[];
  /** They are still running on the base, which is not known to have passed them. */
  undecided: Job[];
  /** They failed where the work began, and no longer fail on the base. */
  mended: Job[];
}

export async function judgeJobs(
  pulls: PullRequests,
  head: string,
  stack: Stack,
): Promise<Omit<Blame, 'mended'> & { jobs: Job[]; isMendedBelow: boolean }> {
  const jobs = await pulls.jobsOn(head);
  if (!jobs.some(({ state }) => state === 'failed'))
    return { jobs, failed: [], undecided: [], isMendedBelow: false };
  const jobsOn = async (commits: readonly string[]): Promise<Job[]> =>
    (await Promise.all([...new Set(commits)].map((commit) => pulls.jobsOn(commit)))).flat();
  const forks = await forkPointsOf(pulls, head, stack);
  const { mended, ...blame } = blameFor(jobs, {
    onBase: await jobsOn([...stack.tips, stack.rootTip]),
    atFork: await jobsOn(forks),
  });
  const isCurrent = stack.tips.every((tip) => forks.includes(tip));
  return { jobs, ...blame, isMendedBelow: mended.length > 0 && !isCurrent };
}

/** A busy base always has jobs running, so they are not waited for if they passed where the work began. */
export function blameFor(
  jobs: readonly Job[],
  { onBase, atFork }: Record<'onBase' | 'atFork', readonly Job[]>,
): Blame {
  const blame: Blame = { failed: [], undecided: [], mended: [] };
  for (const job of jobs) {
    const is = (state: Job['state'], others: readonly Job[]): boolean =>
      others.some((other) => other.state === state && nameOf(other) === nameOf(job));
    if (job.state !== 'failed' || is('failed', onBase)) continue;
    if (is('pending', onBase) && !is('passed', atFork)) blame.undecided.push(job);
    else blame[is('failed', atFork) ? 'mended' : 'failed'].push(job);
  }
  return blame;
}

/** Gitea's Actions end a job's name with the event that started it. */
function nameOf({ name }: Job): string {
  return name.replace(/ \((push|pull_request\w*)\)$/, '');
}
