import type { Pipeline, TargetLandings } from '@tasuki/pipeline-runner';
import type { CommandRunner, EventListener } from '@tasuki/run-contracts';
import type { RegisterTarget } from '@tasuki/run-options';
import type { Entry } from '../records/read-register.ts';
import type { Register } from '../register.ts';
import { earlierResults } from './earlier-results.ts';
import { dirtyStatePaths } from './item-commits.ts';
import { writeRunNote, type RunNote } from './run-note.ts';

export interface SessionContext {
  register: Register;
  pipeline: Pipeline;
  target: RegisterTarget;
  emit: EventListener;
  commands: CommandRunner;
  /** Absent where an item's moves land with its work. */
  landings?: TargetLandings;
}

/** What the start and the end of an item's run both work from. */
export interface ItemRun extends SessionContext {
  id: string;
  entry: Entry;
  note: RunNote;
}

export function actorOf({ note }: ItemRun): string {
  return note.executor ?? 'tasuki';
}

/** If not, the item's moves stay uncommitted in the user's checkout, where no landing touches them. */
export function commitsMoves({ register, note }: ItemRun): boolean {
  return register.format.commitsMoves && !note.inPlace;
}

export function earlierResultsOf({ register, id, note }: ItemRun): string[] {
  return earlierResults(register.project, id, note.stem);
}

export function statePathsOf(run: ItemRun): Promise<string[]> {
  const { register, id, entry } = run;
  const files = [entry.document?.file ?? [], earlierResultsOf(run)].flat();
  return dirtyStatePaths(register.project, register.format, { id, files });
}

export function saveNote({ register, id, note }: ItemRun, state: RunNote['state']): Promise<void> {
  return writeRunNote(register.project, id, { ...note, state });
}
