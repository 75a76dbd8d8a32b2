import { statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  isTasukiError,
  type Check,
  type CheckLists,
  type EditOptions,
  type FollowChecks,
} from '@tasuki/run-contracts';

/** Gives the latest edit of some files, as read, or nothing while they are as they were at the start. */
export type FollowEdits<T> = (options: EditOptions) => Promise<T | undefined>;

/** An editor saves in several writes, and the first may be a valid file. */
const QUIET_MS = 300;

/** Call it before the files are first read. A `read` that gives nothing leaves the last edit standing. */
export function followEdits<T>(files: () => string[], read: () => Promise<T | undefined>): FollowEdits<T> {
  let [known, latest] = [stampOf(files()), undefined as T | undefined];
  return async ({ mayAdopt, patienceMs }) => {
    const giveUpAt = performance.now() + patienceMs;
    for (let stamp = stampOf(files()); stamp !== known; stamp = stampOf(files())) {
      await sleep(QUIET_MS);
      if (!(await mayAdopt())) break;
      const isOverdue = performance.now() > giveUpAt;
      try {
        const value = await read();
        if (stampOf(files()) === stamp) [known, latest] = [stamp, value ?? latest];
        // A program that never stops writing must not hold the run.
        else if (performance.now() > giveUpAt + 10 * QUIET_MS) return value ?? latest;
      } catch (error) {
        if (!isTasukiError(error) || isOverdue) throw error;
      }
    }
    return latest;
  };
}

/** `first` is what the files said at the start. Commands that have come from elsewhere are kept. */
export function followChecks(first: CheckLists, edits: FollowEdits<CheckLists>): FollowChecks {
  const replaced = (
    given: readonly Check[] = [],
    old: readonly Check[] = [],
    edited: readonly Check[] = [],
  ): Check[] => [...edited, ...given.filter((check) => !old.includes(check))];
  return async (given, options) => {
    const edited = await edits(options);
    if (!edited) return given;
    return {
      checks: replaced(given.checks, first.checks, edited.checks),
      fix: replaced(given.fix, first.fix, edited.fix),
    };
  };
}

/** False for a file that `git clean` has taken, or that an editor has only just opened. */
export function hasContent(file: string): boolean {
  return Boolean(statSync(file, { throwIfNoEntry: false })?.size);
}

function stampOf(files: readonly string[]): string {
  return files
    .map((file) => statSync(file, { throwIfNoEntry: false }))
    .map((stats) => stats && `${stats.ino} ${stats.size} ${stats.ctimeMs}`)
    .join();
}
