import { partThatChecksUse } from './check-files.ts';
import { followChecks, type Checked } from './follow-checks.ts';
import { lostTests, type FileEdit, type Weakening } from './lost-tests.ts';
import { holdsTests, isTestPath } from './parse-tests.ts';

/** One repository's part of a task's work. */
export interface GuardedWork extends Checked {
  /** A file much as it was before. It starts no process. */
  peekBefore: (path: string) => string | undefined;
  /** Both sides, exactly. It is called only if the work touches a test or a check. */
  read: (paths: readonly string[]) => Promise<FileEdit[]>;
}

/** Tests that the work deletes or skips, and its edits of what the checks run. */
export async function findWeakenings(work: GuardedWork): Promise<Weakening[]> {
  const { peek, peekBefore } = work;
  const reach = followChecks(work);
  // Rust keeps its tests beside the code.
  const mayHoldTests = (path: string): boolean =>
    isTestPath(path) ||
    (path.endsWith('.rs') && [peek(path), peekBefore(path)].some((text) => holdsTests(path, text)));
  const paths = work.paths.filter((path) => mayHoldTests(path) || partThatChecksUse(path, reach));
  if (paths.length === 0) return [];

  const edits = await work.read(paths);
  const editsOfChecks = edits.filter(({ path, before, after }) => {
    // A test that a check runs by name may grow like any other.
    if (isTestPath(path) && holdsTests(path, before)) return false;
    const part = partThatChecksUse(path, reach);
    return part?.hasChanged(before, after);
  });
  return [
    ...lostTests(edits.filter(({ path }) => mayHoldTests(path))),
    ...editsOfChecks.map(({ path }) => ({ path, what: 'changes what a check runs' })),
  ];
}
