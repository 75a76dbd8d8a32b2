import { tooNew } from '@tasuki/run-system';
import { findCheckout } from '../git/checkout.ts';
import { fieldsOf, git, type GitSite } from '../git/git.ts';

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
