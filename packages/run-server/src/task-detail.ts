import { join, sep } from 'node:path';
import { readDiff } from '@tasuki/repo-integration';
import { TasukiError, type Checkpoint, type RepositoryProgress } from '@tasuki/run-contracts';
import { suggest } from '@tasuki/run-options/internal';
import { TaskFolder, taskKey, viewRun } from '@tasuki/run-store';
import { listFolder } from '@tasuki/run-system';
import { readLog } from './excerpts.ts';
import type { Excerpt, TaskDetail } from './protocol.ts';
import type { Site } from './site.ts';

const MAX_DIFF_LENGTH = 4 * 1024 * 1024;

export async function readTaskDetail(site: Site, id: string): Promise<TaskDetail> {
  const { board, rows } = await site.tasks();
  const task = rows.find((row) => row.id === id);
  if (!task) {
    const ids = rows.map((row) => row.id);
    throw new TasukiError('not_found', `unknown task "${id}"`, { hint: suggest(id, ids) });
  }
  const run = latestRun(site, id);
  if (!run) {
    // In a fresh clone, git still knows what has landed.
    const { branch, commit } = board.landingOf(id) ?? {};
    const changes = commit ? [{ repository: 'project', range: `${commit}^..${commit}` }] : [];
    return { task, stages: [], logs: [], branch, changes };
  }
  const { checkpoint, folder } = run;
  const { branch, target } = checkpoint.repositories.at(-1) ?? {};
  const view = viewRun({ folder, status: task.state === 'running' ? 'running' : 'interrupted' });
  const { stages = [], outcome } = view.tasks[0] ?? {};
  const reviewedTip = task.state === 'review' ? board.landingOf(id)?.commit : undefined;
  return {
    task,
    stages,
    logs: logsIn(folder),
    usage: checkpoint.usage,
    branch,
    target,
    changes: checkpoint.repositories.flatMap((progress) => changeOf(progress, reviewedTip)),
    answer: checkpoint.evidence?.finalMessage,
    // The page lists the run's logs by name.
    hint: outcome && 'hint' in outcome ? outcome.hint?.replaceAll(folder + sep, '') : undefined,
  };
}

/** Of commits alone: a worktree also holds files such as `.env`, which are no part of the work. */
export async function readTaskDiff(site: Site, id: string, repository: string): Promise<Excerpt> {
  const { changes } = await readTaskDetail(site, id);
  const range = changes.find((change) => change.repository === repository)?.range;
  if (range === undefined)
    throw new TasukiError('not_found', `"${id}" has committed nothing in ${repository}`);
  const { checkout, pipeline } = (await site.tasks()).board.project;
  const cwd = pipeline.products?.find(({ name }) => name === repository)?.path ?? checkout;
  const text = await readDiff(cwd, { range, env: site.env });
  if (text.length <= MAX_DIFF_LENGTH) return { text };
  return {
    text: text.slice(0, MAX_DIFF_LENGTH),
    note: `Only the first 4 MiB are shown. See "git diff ${range}".`,
  };
}

export function readTaskLog(site: Site, id: string, name: string): Excerpt {
  const folder = latestRun(site, id)?.folder;
  const log = folder && logsIn(folder).includes(name) && readLog(site.runsDir, join(folder, name), 'last');
  if (log) return log;
  throw new TasukiError('not_found', `the task "${id}" has no log named ${name}`);
}

function latestRun({ runsDir }: Site, id: string): { checkpoint: Checkpoint; folder: string } | undefined {
  const runs = [false, true].flatMap((inPlace) => {
    const taskFolder = new TaskFolder(runsDir, taskKey(id), { inPlace });
    const checkpoint = taskFolder.readCheckpoint();
    return checkpoint ? { checkpoint, folder: taskFolder.fileOf(checkpoint.runId, '.') } : [];
  });
  return runs.toSorted((a, b) => b.checkpoint.updatedAt.localeCompare(a.checkpoint.updatedAt))[0];
}

function logsIn(folder: string): string[] {
  return listFolder(folder).filter((name) => name.endsWith('.log'));
}

function changeOf(
  { name, base, work, merge }: RepositoryProgress,
  reviewedTip?: string,
): TaskDetail['changes'] {
  const tip = reviewedTip ?? (merge.status === 'merged' ? merge.commit : work?.commit);
  return base && tip ? [{ repository: name, range: `${base}..${tip}` }] : [];
}
