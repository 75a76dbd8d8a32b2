import type { History, RecordedCall } from '../replay/history.ts';

/**
 * An undone edit brings back calls that later attempts did without. Those attempts may have changed files, which
 * nothing undoes. Gives, for such a call, those of the files that it wrote, read, or may have read.
 */
export function overwrittenFiles({ calls, files }: History): (call: RecordedCall) => string[] {
  // A landed task stays, whichever version of the script is run.
  const changes = files.changes.filter((change) =>
    change.calls.some((id) => calls.get(id)?.issued.kind !== 'task'),
  );
  const changedAfter = new Map<number, string[]>();
  const changesAfter = (attempt: number): string[] => {
    const then = new Map(changes.flatMap((change) => (change.attempt <= attempt ? change.files : [])));
    const now = new Map(changes.flatMap((change) => (change.attempt > attempt ? change.files : [])));
    return [...now].flatMap(([path, hash]) => (then.get(path) === hash ? [] : path));
  };

  return ({ issued, positions, settled }) => {
    const lastUse = Math.max(...positions.keys());
    const changed = changedAfter.get(lastUse) ?? changesAfter(lastUse);
    changedAfter.set(lastUse, changed);
    if (changed.length === 0 || settled?.inputs === undefined || settled.unseen) return changed;
    const touched = new Map([
      ...changes.flatMap((change) => (change.calls.includes(issued.id) ? change.files : [])),
      ...settled.inputs.flatMap((key) => files.inputs.get(key)?.files ?? []),
    ]);
    return changed.filter((path) => touched.has(path));
  };
}
