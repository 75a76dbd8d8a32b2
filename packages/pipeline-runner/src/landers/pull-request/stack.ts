import { listPaths } from '@tasuki/repo-integration';
import { isTaskBranch } from './git/find-remote.ts';
import type { PullRequests } from './pull-requests.ts';
import type { Pull } from './standings.ts';

export type NeedsOf = (taskId: string) => readonly string[];

/** What a task's work should stand on now. */
export interface Stack {
  /** The branch that its pull request should ask to be merged into. */
  base: string;
  /** The tip of the branch that it is meant for in the end. */
  rootTip: string;
  /** The heads of the open pull requests that it builds on, and `rootTip` unless those hold all that it needs. */
  tips: string[];
  /** The pull requests that have the work of all that it needs, directly or not. */
  below: Pull[];
  isStacked: boolean;
}

/** Gives the reason if the task cannot stand on what it needs. */
export async function stackOf(
  pulls: PullRequests,
  taskId: string,
  needsOf: NeedsOf,
): Promise<Stack | string> {
  const { remote } = pulls;
  const own = pulls.of(taskId);
  const root = own?.state === 'open' && !isTaskBranch(own.base) ? own.base : remote.target;
  const rootTip = remote.tipOf(root);
  if (!rootTip) return `${remote.name} has no branch ${root}`;

  const holders = new Map<string, Pull>();
  for (const need of allNeedsOf([taskId], needsOf)) {
    const pull = pulls.of(need);
    const holder = pull && (await holderOf(pulls, pull));
    if (pull && (!holder || holder.state === 'closed'))
      return `it builds on ${need}, whose pull request was not merged into ${root}`;
    if (holder) holders.set(need, holder);
  }
  const open = [...holders.keys()].filter((need) => holders.get(need)?.state === 'open');
  const covered = allNeedsOf(open, needsOf);
  const branches = [
    ...new Set(open.flatMap((need) => (covered.has(need) ? [] : (holders.get(need)?.branch ?? [])))),
  ];
  const lost = branches.find((branch) => !remote.tipOf(branch));
  if (lost) return `it builds on ${lost}, which ${remote.name} no longer has`;
  const lacksLanded =
    branches.length === 0 || needsOf(taskId).some((need) => !open.includes(need) && !covered.has(need));
  return {
    base: branches[0] ?? root,
    rootTip,
    tips: [...branches.flatMap((branch) => remote.tipOf(branch) ?? []), ...(lacksLanded ? [rootTip] : [])],
    below: [...new Set(holders.values())],
    isStacked: branches.length > 0,
  };
}

/** One commit that holds these, or the reason why there is none. */
export async function joinTips(
  { commits }: PullRequests,
  tips: readonly string[],
): Promise<{ commit: string } | string> {
  const commit = await commits.join(tips);
  return typeof commit === 'string'
    ? { commit }
    : `the work that it builds on does not merge: there is a conflict in ${listPaths(commit.files)}`;
}

/** The commits at which the task's own work begins, in the history of `head`. */
export async function forkPointsOf(
  pulls: PullRequests,
  head: string,
  { below, rootTip }: Stack,
): Promise<string[]> {
  const heads = [rootTip];
  for (const pull of below) {
    if (pull.state === 'open') heads.push(pulls.remote.tipOf(pull.branch) ?? rootTip);
    // After a squash, only the pull request itself still has the commits that were built on.
    else if (!(await pulls.commits.holds(head, pull.mergeCommit ?? '')))
      heads.push(await pulls.remote.finalHeadOf(pull.number, pull));
  }
  return pulls.commits.forkPoints(head, heads);
}

/**
 * The pull request on whose fate this one's work depends: itself, or the one that it was merged into.
 * Nothing if the work can reach no target, through no decision of anybody's, and needs a new pull request.
 */
export async function holderOf(pulls: PullRequests, pull: Pull): Promise<Pull | undefined> {
  if (pull.state === 'open' || !isTaskBranch(pull.base)) return pull;
  const lower = pulls.from(pull.base).findLast(({ number }) => number < pull.number);
  if (pull.state === 'closed') {
    // A forge closes a pull request whose base is deleted.
    const wentWithItsBase =
      lower?.state === 'merged' &&
      !pulls.remote.tipOf(pull.base) &&
      (pull.closedAt ?? 0) >= (lower.closedAt ?? 0);
    return wentWithItsBase && pulls.remote.tipOf(pull.branch) ? undefined : pull;
  }
  if (!lower) return pull;
  if (lower.state !== 'merged') return holderOf(pulls, lower);
  const wasInTime = await pulls.commits.holds(
    await pulls.remote.finalHeadOf(lower.number, lower),
    pull.mergeCommit ?? '',
  );
  return wasInTime ? holderOf(pulls, lower) : undefined;
}

export function allNeedsOf(taskIds: readonly string[], needsOf: NeedsOf): Set<string> {
  const all = new Set(taskIds.flatMap(needsOf));
  for (const id of all) for (const need of needsOf(id)) all.add(need);
  return all;
}
