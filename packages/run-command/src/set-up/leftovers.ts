import { join } from 'node:path';
import { findLandedTasks } from '@tasuki/pipeline-runner';
import { listKeptRefs } from '@tasuki/repo-integration/internal';
import { listFolder } from '@tasuki/run-system/internal';
import { listCurrentRuns } from '../actions/current-runs.ts';
import { commandLine, counted, shortPath } from '../render/text.ts';
import type { Session } from '../session.ts';
import type { Finding } from './finding.ts';

const MOST_OF_A_KIND = 5;

type Leftover = Pick<Finding, 'message' | 'hint'>;

/** What earlier runs have left for a person to look at. None of it keeps new work from running. */
export async function examineLeftovers(
  session: Session,
  { runsDir, project, hasGit }: { runsDir: string; project?: string; hasGit: boolean },
): Promise<Finding[]> {
  const kinds = [...(await inRuns(session, runsDir)), ...(hasGit ? await inGit(session, project) : [])];
  const leftovers = kinds.flatMap((all) => {
    const more = all.length - MOST_OF_A_KIND;
    return [...all.slice(0, MOST_OF_A_KIND), ...(more > 0 ? [{ message: `and ${more} more like it` }] : [])];
  });
  if (leftovers.length === 0) return [{ topic: 'leftovers', status: 'ok', message: 'none' }];
  return leftovers.map((leftover) => ({ topic: 'leftovers', status: 'warning', ...leftover }));
}

async function inRuns(session: Session, runsDir: string): Promise<Leftover[][]> {
  const damaged: Leftover[] = [];
  const runs = await listCurrentRuns(session, (message) =>
    damaged.push({ message, hint: 'Update Tasuki, or delete the file.' }),
  );
  const unfinished = runs
    .filter(
      ({ kind, status }) =>
        status === 'interrupted' || status === 'paused' || (kind === 'task' && status === 'failed'),
    )
    .map(({ kind, name, status, resume = [] }) => ({
      message: `${kind} ${name} is ${status === 'failed' ? 'blocked' : status}`,
      hint: `To go on: ${commandLine([...session.invocation, ...resume])}`,
    }));
  const folder = join(runsDir, 'worktrees');
  const count = listFolder(folder).filter((name) => !name.startsWith('.')).length;
  const worktrees = {
    message: `${counted(count, 'worktree')} in ${shortPath(folder)}`,
    hint: 'They may hold work that has not landed. Drop one with "git worktree remove".',
  };
  return [
    damaged,
    unfinished,
    count > 0 && runs.every(({ status }) => status !== 'running') ? [worktrees] : [],
  ];
}

async function inGit({ cwd, env, invocation }: Session, project?: string): Promise<Leftover[][]> {
  const choice = project ? ['--project', project] : [];
  const branches = [...(await findLandedTasks(cwd, env))].flatMap(([id, { branch }]) =>
    branch
      ? {
          message: `task ${id} waits for review`,
          hint: `To land it: ${commandLine([...invocation, 'exec', 'land', '--task', id, ...choice])}`,
        }
      : [],
  );
  const refs = (await listKeptRefs(cwd, env)).map((ref) => ({
    message: `work that did not land is kept in ${ref}`,
    hint: 'See it with "git show REF", and drop it with "git update-ref -d REF".',
  }));
  return [branches, refs];
}
