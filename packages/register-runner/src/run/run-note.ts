import { join } from 'node:path';
import type { Project } from '@tasuki/run-options';
import { readStored, writeAtomically, type StoredFormat } from '@tasuki/run-system';
import * as z from 'zod';

const runNoteSchema = z.object({
  version: z.literal(1),
  /** It stays `open` if the runner is killed or stopped. */
  state: z.enum(['open', 'failed', 'succeeded']),
  /** Names the run's plan and result, and ties the note to a checkpoint. */
  stem: z.string(),
  inPlace: z.boolean(),
  executor: z.string().optional(),
  reporter: z.string().optional(),
  /** What the item said when the run began, or once it has succeeded or failed in place, when it ended. */
  brief: z.string(),
  /** The user's own uncommitted files, which `--register-commit` must leave out. */
  dirtyBefore: z.array(z.string()),
  /** The uncommitted files of a try that failed in place. They belong to the item, and not to the user. */
  leftBehind: z.array(z.string()).optional(),
});

/** What the register must remember of an item's latest run, beside the pipeline's checkpoint. */
export type RunNote = z.infer<typeof runNoteSchema>;

const FORMAT: StoredFormat<RunNote> = {
  name: 'note of the item’s run',
  version: 1,
  schema: runNoteSchema,
  remedy: 'Restore the file, or delete it to run the item anew.',
};

export function readRunNote(project: Project, id: string): RunNote | undefined {
  return readStored(FORMAT, fileOf(project, id));
}

export function writeRunNote(project: Project, id: string, note: RunNote): Promise<void> {
  return writeAtomically(fileOf(project, id), `${JSON.stringify(note, null, 2)}\n`);
}

function fileOf({ runsDir }: Project, id: string): string {
  return join(runsDir, 'register', `${id.toLowerCase()}.json`);
}
