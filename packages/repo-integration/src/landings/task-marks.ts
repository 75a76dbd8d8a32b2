import { tooNew } from '@tasuki/run-system';

/** What a commit's message says of the task whose work it holds. */
export interface TaskMark {
  id: string;
  hash: string;
}

/** A landing with no `Tasuki-Format` trailer has this version. */
const TRAILERS_VERSION = 1;
/** A squash keeps trailers in the middle of its message, and `git merge --squash` indents them. */
const MARK = /^ *Tasuki-(?:Task: (.+)\r?\n *Tasuki-Task-Hash:|Work: (.+)) (\S+)\r?$/gm;
/** For git's `--grep`. It lets through whatever `marksIn` reads. */
export const MAY_BE_MARKED = '^ *Tasuki-(Task|Work): ';

/** For the one commit that is the landing, so that a log lists each landing once. */
export function withMark(message: string, { id, hash }: TaskMark): string {
  return withTrailers(message, `Tasuki-Task: ${id}\nTasuki-Task-Hash: ${hash}`);
}

/** For the work commit under a merge, since a rebase drops the merge. */
export function withWorkMark(message: string, { id, hash }: TaskMark): string {
  return withTrailers(message, `Tasuki-Work: ${id} ${hash}`);
}

export function marksIn(message: string, commit: string): TaskMark[] {
  const version = Number(/^Tasuki-Format: (\d+)$/m.exec(message)?.[1]);
  // To pass over it would run a finished task again.
  if (version > TRAILERS_VERSION)
    throw tooNew({ name: `landing ${commit.slice(0, 7)}`, version: TRAILERS_VERSION }, version);
  // The first line is a title, which anyone may have written.
  const body = message.replace(/^.*/, '');
  return Array.from(body.matchAll(MARK), ([, task, work, hash = '']) => ({ id: task ?? work ?? '', hash }));
}

function withTrailers(message: string, trailers: string): string {
  const own = message.replace(/\n *Tasuki-[\w-]+:.*/g, '').trimEnd();
  // Git reads trailers from the last paragraph alone.
  const endsInTrailers = /\n(\n[\w-]+: .+)+$/.test(own);
  return `${own}${endsInTrailers ? '' : '\n'}\n${trailers}`;
}
