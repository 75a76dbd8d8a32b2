import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { readFilesAt, withoutRepositoryVariables } from '@tasuki/repo-integration';
import type { Project } from '@tasuki/run-options';
import { worktreesOf } from '@tasuki/run-state-machine';
import { TaskFolder, taskKey } from '@tasuki/run-store';
import { unlessUnreadable } from '@tasuki/run-system';
import type { History } from '../replay/history.ts';
import type { TaskValue } from '../verbs/task-value.ts';

/** The files of the run's tasks that were held or in review, where the checkout now has them as the task left them. */
export async function filesLandedLater({ calls }: History, project: Project): Promise<string[]> {
  const { checkout, runsDir, env } = project;
  const files = [...calls.values()].flatMap(({ issued, settled }) => {
    const task = issued.kind === 'task' ? (settled?.value as TaskValue | undefined) : undefined;
    if (!task || (task.status === 'done' && task.branch === undefined)) return [];
    const checkpoint = unlessUnreadable(() => new TaskFolder(runsDir, taskKey(task.id)).readCheckpoint());
    const { merge, work } = (checkpoint && worktreesOf(checkpoint)?.project) ?? {};
    return work && merge?.status === 'merged' ? work.files.map((path) => ({ path, at: work.commit })) : [];
  });
  if (files.length === 0) return [];

  const site = { cwd: checkout, env: withoutRepositoryVariables(env) };
  const left = await readFilesAt(
    site,
    files.map(({ path, at }) => `${at}:${path}`),
  );
  const same: string[] = [];
  for (const [n, { path }] of files.entries())
    if (left[n] === (await readFile(join(checkout, path), 'utf8').catch(() => undefined))) same.push(path);
  return same;
}
