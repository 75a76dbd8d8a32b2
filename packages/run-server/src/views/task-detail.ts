import { join, sep } from 'node:path';
import { readTaskDiff, showTask, type TaskDetails } from '@tasuki/operations';
import { TasukiError } from '@tasuki/run-contracts';
import type { Excerpt, TaskDetail } from '../protocol.ts';
import type { ServedProject } from '../served-project.ts';
import { readLog } from './excerpts.ts';
import { rowOfNode } from './task-rows.ts';

const MAX_DIFF_LENGTH = 4 * 1024 * 1024;

export async function readTaskDetail(served: ServedProject, id: string): Promise<TaskDetail> {
  const { task, folder, hint, ...details } = await show(served, id);
  // The page lists the run's logs by name.
  return { ...details, task: rowOfNode(task), hint: folder && hint?.replaceAll(folder + sep, '') };
}

export async function readDiff(served: ServedProject, id: string, repository: string): Promise<Excerpt> {
  const change = (await show(served, id)).changes.find((other) => other.repository === repository);
  if (!change) throw new TasukiError('not_found', `"${id}" has committed nothing in ${repository}`);
  const text = await readTaskDiff(change, served.place);
  if (text.length <= MAX_DIFF_LENGTH) return { text };
  return {
    text: text.slice(0, MAX_DIFF_LENGTH),
    note: `Only the first 4 MiB are shown. See "git diff ${change.range}".`,
  };
}

export async function readTaskLog(served: ServedProject, id: string, name: string): Promise<Excerpt> {
  const { folder, logs } = await show(served, id);
  const log = folder && logs.includes(name) && readLog(served.runsDir, join(folder, name), 'last');
  if (log) return log;
  throw new TasukiError('not_found', `the task "${id}" has no log named ${name}`);
}

async function show({ place, graph }: ServedProject, id: string): Promise<TaskDetails> {
  return showTask(id, { ...place, graph: await graph() });
}
