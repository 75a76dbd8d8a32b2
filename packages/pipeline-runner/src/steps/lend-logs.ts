import { copyFileSync, existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { TaskContext } from '../loop/task-context.ts';

const FOLDER = '.tasuki-logs';

/** Where the executor finds its copy of a log, from the folder in which it works. */
export function lentPathOf(log: string): string {
  return join(FOLDER, basename(log));
}

/** An agent may be unable to read outside its folder, so the logs of its feedback lie there while it works. */
export async function withLogsLent<T>(context: TaskContext, work: () => Promise<T>): Promise<T> {
  const logs = context.checkpoint().feedback.flatMap((feedback) => feedback.logs ?? []);
  if (logs.length === 0) return work();
  const { project } = context.folders();
  const takeBack = (): void => rmSync(join(project, FOLDER), { recursive: true, force: true });
  takeBack();
  try {
    mkdirSync(join(project, FOLDER));
    // Only what git does not ignore travels to a worker.
    writeFileSync(join(project, FOLDER, '.gitignore'), context.pipeline.workers ? '!*\n' : '*\n');
    for (const log of logs.filter(existsSync)) copyFileSync(log, join(project, lentPathOf(log)));
    return await work();
  } finally {
    takeBack();
  }
}
