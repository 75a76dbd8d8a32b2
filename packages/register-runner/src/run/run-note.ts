import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { TasukiError } from '@tasuki/run-contracts';
import type { Project } from '@tasuki/run-options';
import { writeAtomically } from '@tasuki/run-system';
import { parseJsonAs, unlessMissing } from '@tasuki/run-system/internal';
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
  /** What the item said when the run began, or once it has succeeded, when it ended. */
  brief: z.string(),
  /** The user's own uncommitted files, which `--register-commit` must leave out. */
  dirtyBefore: z.array(z.string()),
});

/** What the register must remember of an item's latest run, beside the pipeline's checkpoint. */
export type RunNote = z.infer<typeof runNoteSchema>;

export function readRunNote(project: Project, id: string): RunNote | undefined {
  const file = fileOf(project, id);
  const text = unlessMissing(() => readFileSync(file, 'utf8'));
  const note = parseJsonAs(runNoteSchema, text ?? '');
  if (note || text === undefined) return note;
  throw new TasukiError('damaged_record', 'damaged, or written by a newer Tasuki', {
    location: { file },
    hint: 'Update Tasuki, or delete the file.',
  });
}

export function writeRunNote(project: Project, id: string, note: RunNote): Promise<void> {
  return writeAtomically(fileOf(project, id), `${JSON.stringify(note, null, 2)}\n`);
}

function fileOf({ runsDir }: Project, id: string): string {
  return join(runsDir, 'register', `${id.toLowerCase()}.json`);
}
