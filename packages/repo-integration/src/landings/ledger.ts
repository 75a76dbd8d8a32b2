import { hash } from 'node:crypto';
import { git } from '../git/git.ts';
import type { Repository } from '../git/repository.ts';
import { commitTree } from '../git/trees.ts';
import { listCommits } from './history.ts';
import { withMark, type TaskMark } from './task-marks.ts';

// The ledger has a ref for each task and each branch that has been given its work. A ref keeps the
// work's content, by which it is known again once history has been rewritten and its marks are gone.

export const LEDGER = 'refs/tasuki/ledger/';

/** Records that `commit` brought the task's work to `branch`. It may lack the mark, as a person's squash does. */
export async function noteInLedger(
  repo: Repository,
  { mark, branch, commit }: { mark: TaskMark; branch: string; commit: string },
): Promise<void> {
  const [{ marks, parents } = { marks: [], parents: [] }] = await listCommits(repo, [commit], ['--no-walk']);
  const marked = marks.some(({ id }) => id === mark.id)
    ? commit
    : await commitTree(repo, `${commit}^{tree}`, parents.slice(0, 1), withMark(`Land on ${branch}`, mark));
  await updateRefs(repo, { [ledgerRef(mark.id, branch)]: marked });
}

export function ledgerRef(id: string, branch: string): string {
  return `${LEDGER}${ledgerKey(id)}/${encodeURIComponent(branch)}`;
}

/** An id may be any text, and a ref's name may not. */
export function ledgerKey(id: string): string {
  return hash('sha256', id).slice(0, 16);
}

export function parseLedgerRef(ref: string): { key: string; branch: string } {
  const [key = '', branch = ''] = ref.slice(LEDGER.length).split('/');
  return { key, branch: decodeURIComponent(branch) };
}

/** In its own process group, so that a kill of the runner leaves no lock. */
export async function updateRefs(repo: Repository, commits: Readonly<Record<string, string>>): Promise<void> {
  const input = Object.entries(commits).map(([ref, commit]) => `update ${ref} ${commit}\n`);
  await git(repo, ['update-ref', '--stdin'], { input: input.join(''), ownProcessGroup: true });
}
