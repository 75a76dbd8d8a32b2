import type { Obstacle } from '@tasuki/run-contracts';
import { tooNew } from '@tasuki/run-system/internal';
import { findCheckout } from './checkout.ts';
import { fieldsOf, git, type GitSite } from './git.ts';
import type { Publish } from './merge-queue.ts';
import { commitRecords, withoutIgnored, type Records } from './record-commits.ts';
import { commitTree } from './trees.ts';
import { committedWork, forkPointOf, type Workspace } from './workspace.ts';

/** What the trailers of a landing say. */
export interface TaskMark {
  id: string;
  hash: string;
}

export interface MarkedCommit extends TaskMark {
  commit: string;
  /** In epoch seconds. */
  time: number;
  /** Set when the commit is the tip of a branch that HEAD does not hold. */
  branch?: string;
}

const TRAILERS = '%(trailers:only,unfold)';
/** A landing with no `Tasuki-Format` trailer has this version. */
const TRAILERS_VERSION = 1;

/**
 * Lands sealed work on the target, whose tip must be its fork point. Work without changes leaves an
 * empty commit. `records` land on top of it, and replace the checkout's uncommitted copies.
 */
export async function landByMerge(
  space: Workspace,
  landing: { mark: TaskMark; message: string; publish: Publish; records?: Records },
): Promise<'published' | 'moved' | Obstacle> {
  const [{ repo }, from, { work }] = [space, forkPointOf(space), committedWork(space)];
  const records = landing.records && (await withoutIgnored(repo, landing.records));
  const last = records ? await commitRecords(repo, work.commit, records) : work;
  const parents = [...new Set([from, last.commit])];
  const to = await commitTree(repo, last.tree, parents, withMark(landing.message, landing.mark));
  await space.record({ merge: { status: 'publishing' } });
  space.signal?.throwIfAborted();
  const replacing = Object.keys(records?.files ?? {});
  const outcome = await landing.publish({ branch: space.progress.target, from, to, replacing });
  if (outcome === 'published') await recordLanding(space, to);
  return outcome;
}

/** Settles a repository in which the task has changed nothing, and leaves its target where it is. */
export function passOver(space: Workspace): Promise<void> {
  return recordLanding(space, forkPointOf(space));
}

/** Marks the work commit as a checked result, and leaves it on its branch for review. */
export async function landOnBranch(space: Workspace, mark: TaskMark): Promise<void> {
  const { base, work } = committedWork(space);
  const commit = await commitTree(space.repo, work.tree, [base], withMark(work.message, mark));
  // Should the runner die in between, recovery moves the branch back to the work commit.
  await git(space.repo, ['update-ref', `refs/heads/${space.progress.branch}`, commit]);
  await recordLanding(space, commit);
}

/** Asks git whether a landing that was begun got through, and records it if so. */
export async function adoptLanding(space: Workspace, mark: TaskMark): Promise<boolean> {
  const { merge, target } = space.progress;
  if (merge.status !== 'publishing') return merge.status === 'merged';
  // By its trailers and not its id, since the user may have rebased since.
  const since = await markedCommits(space.repo, `${forkPointOf(space)}..refs/heads/${target}`);
  const landing = since.find(({ id, hash }) => id === mark.id && hash === mark.hash);
  if (landing) await recordLanding(space, landing.commit);
  return landing !== undefined;
}

/** Landings in HEAD's history, and at the tips of unmerged local or remote branches under `prefix`. Newest first. */
export async function findLandings(
  cwd: string,
  env: NodeJS.ProcessEnv,
  prefix: string,
): Promise<MarkedCommit[]> {
  const { checkout, head } = await findCheckout(cwd, env);
  if (!head) return [];
  const [merged, tips] = await Promise.all([
    markedCommits(checkout, head),
    git(checkout, [
      'for-each-ref',
      `--no-merged=${head}`,
      `--format=%(objectname) %(committerdate:unix) %(refname:lstrip=2)%0a${TRAILERS}%00`,
      `refs/heads/${prefix}*`,
      `refs/remotes/*/${prefix}*`,
    ]),
  ]);
  return [...parseMarks(tips), ...merged].toSorted((a, b) => b.time - a.time);
}

export async function markedCommits(site: GitSite, range: string): Promise<MarkedCommit[]> {
  const options = ['--no-commit-header', '--grep=^Tasuki-Task:', `--format=%H %ct%n${TRAILERS}%x00`];
  return parseMarks(await git(site, ['rev-list', ...options, range, '--']));
}

function parseMarks(output: string): MarkedCommit[] {
  return fieldsOf(output).flatMap((entry) => {
    const [commit = '', time, branch] = entry.trimStart().split('\n', 1).join('').split(' ');
    const version = Number(/^Tasuki-Format: (\d+)$/m.exec(entry)?.[1]);
    // To pass over it would run a finished task again.
    if (version > TRAILERS_VERSION)
      throw tooNew({ name: `landing ${commit.slice(0, 7)}`, version: TRAILERS_VERSION }, version);
    const id = /^Tasuki-Task: (.+)$/m.exec(entry)?.[1];
    const hash = /^Tasuki-Task-Hash: (.+)$/m.exec(entry)?.[1];
    return id && hash ? { id, hash, commit, time: Number(time), ...(branch && { branch }) } : [];
  });
}

export function withMark(message: string, { id, hash }: TaskMark): string {
  // Git reads trailers from the last paragraph alone.
  const endsInTrailers = /\n(\n[\w-]+: .+)+$/.test(message);
  return `${message}${endsInTrailers ? '' : '\n'}\nTasuki-Task: ${id}\nTasuki-Task-Hash: ${hash}`;
}

function recordLanding(space: Workspace, commit: string): Promise<void> {
  return space.record({ merge: { status: 'merged', commit, mergedAt: new Date().toISOString() } });
}
