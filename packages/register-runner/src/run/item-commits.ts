import { join, relative } from 'node:path';
import {
  commitPaths,
  commitPathsPlan,
  listDirtyPathsPlan,
  runPlan,
  type GitPlan,
} from '@tasuki/repo-integration';
import type { CommandRunner } from '@tasuki/run-contracts';
import type { Project } from '@tasuki/run-options';
import { isInside } from '@tasuki/run-system';
import type { RegisterFormat } from '../format.ts';
import type { RegisterItem } from '../item.ts';
import { eventsFileOf, INDEX_NAME } from '../records/read-register.ts';
import { itemSubject } from './item-task.ts';

// Commits in the user's own checkout. Paths are relative to its top.

type Site = Pick<Project, 'checkout' | 'env'> & { commands?: CommandRunner };

/** The uncommitted files that hold the item's state or show it: its own, the index and the views. */
export function dirtyStatePaths(...args: Parameters<typeof dirtyStatePathsPlan>): Promise<string[]> {
  return runPlan(dirtyStatePathsPlan(...args));
}

export function* dirtyStatePathsPlan(
  { checkout, env }: Site,
  folders: Pick<RegisterFormat, 'dir' | 'viewsDir' | 'logsDir'>,
  item: { id: string; files: readonly string[] },
): GitPlan<string[]> {
  const own = [join(folders.dir, INDEX_NAME), eventsFileOf(folders, item.id), ...item.files];
  const isState = (path: string): boolean =>
    own.includes(path) || [folders.viewsDir, folders.logsDir].some((folder) => isInside(folder, path));
  const dirty = (yield* listDirtyPathsPlan(checkout, env)).map((path) => join(checkout, path));
  return dirty.filter(isState).map((path) => relative(checkout, path));
}

/** Commits what has become dirty since `preexisting` was listed, and the runner's own files. */
export function* commitItemChangesPlan(
  { checkout, env, commands }: Site,
  item: Pick<RegisterItem, 'id' | 'title'>,
  { preexisting, managed }: Record<'preexisting' | 'managed', readonly string[]>,
): GitPlan<string | undefined> {
  const usersOwn = new Set(preexisting);
  const added = (yield* listDirtyPathsPlan(checkout, env)).filter((path) => !usersOwn.has(path));
  return yield* commitPathsPlan(checkout, env, {
    paths: [...added, ...managed],
    message: itemSubject(item, item.title),
    commands,
  });
}

/** A hook that lints documents may refuse an unfinished result, and must not keep the move out of history. */
export function commitWait(
  { checkout, env, commands }: Site,
  item: RegisterItem,
  { paths, result }: { paths: readonly string[]; result?: string },
): Promise<string | undefined> {
  const commit = (...more: string[]): Promise<string | undefined> =>
    commitPaths(checkout, env, { paths: [...paths, ...more], message: itemSubject(item, 'wait'), commands });
  return result === undefined ? commit() : commit(result).catch(() => commit());
}
