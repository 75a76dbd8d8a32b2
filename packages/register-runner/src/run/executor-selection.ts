import { refuse } from '@tasuki/run-contracts';
import { parseItemId } from '../item.ts';

export type RegisterExecutorSelection =
  | { kind: 'none' }
  | { kind: 'shared'; executor: string }
  | { kind: 'per-item'; executors: ReadonlyMap<string, string> };

/** Reads `--executor-by`: one agent for all items, or `PJR-A=x,PJR-B=y` with one for each. */
export function parseRegisterExecutorSelection(
  raw: string | undefined,
  selectedIds: readonly string[],
): RegisterExecutorSelection {
  if (raw === undefined) return { kind: 'none' };
  if (raw.trim() === '') refuse('--executor-by must not be empty.');
  if (!raw.includes('=')) return { kind: 'shared', executor: raw.trim() };

  const executors = new Map<string, string>();
  for (const entry of raw.split(',')) {
    const [id, executor] = parseAssignment(entry.trim());
    if (executors.has(id)) refuse(`Duplicate --executor-by item assignment: ${id}.`);
    executors.set(id, executor);
  }
  const outside = [...executors.keys()].filter((id) => !selectedIds.includes(id));
  if (outside.length > 0)
    refuse(
      `--executor-by item assignments include IDs outside the register execution target: ${outside.join(', ')}.`,
    );
  const missing = selectedIds.filter((id) => !executors.has(id));
  if (missing.length > 0)
    refuse(
      `--executor-by item assignments must cover every selected register item; missing: ${missing.join(', ')}.`,
    );
  return { kind: 'per-item', executors };
}

export function executorOf(selection: RegisterExecutorSelection, id: string): string | undefined {
  if (selection.kind === 'per-item') return selection.executors.get(id);
  return selection.kind === 'shared' ? selection.executor : undefined;
}

function parseAssignment(entry: string): [id: string, executor: string] {
  const [, typedId, executor] = /^([^=]+?)\s*=\s*([^=]*)$/.exec(entry) ?? [];
  if (typedId === undefined)
    refuse(`Invalid --executor-by item assignment: ${entry}. Use PJR-ID=nickname separated by commas.`);
  const id = parseItemId(typedId);
  return executor
    ? [id, executor]
    : refuse(`Invalid --executor-by item assignment for ${id}: nickname is empty.`);
}
