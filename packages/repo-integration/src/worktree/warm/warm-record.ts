import { join } from 'node:path';
import { readStored, unlessUnreadable, writeAtomically, type StoredFormat } from '@tasuki/run-system';
import * as z from 'zod';
import type { Checkout } from '../../git/checkout.ts';
import type { Folder } from '../folder.ts';

const schema = z.object({
  version: z.literal(1),
  /** Stands for what decides how git writes files out. Git does not write a file again when only that changes. */
  conversions: z.string(),
  /** Stands for the command and the inputs of the last set-up that passed. */
  inputs: z.string().optional(),
  /** Stands for its copies, and for the repositories beside it. */
  surroundings: z.string().optional(),
  /** The stamps of all that it left. Absent if it ran after an agent had been there, or wrote beside the folder. */
  made: z.custom<Record<string, string>>((value) => typeof value === 'object' && value !== null).optional(),
});
export type WarmRecord = Omit<z.infer<typeof schema>, 'version'>;

const FORMAT: StoredFormat<WarmRecord> = {
  name: 'record of set-up',
  version: 1,
  schema,
  remedy: 'Delete it.',
};

/** One that cannot be read costs only a new set-up. */
export function readWarmRecord({ gitDir }: Checkout): WarmRecord | undefined {
  return unlessUnreadable(() => readStored(FORMAT, join(gitDir, 'warm.json')));
}

export function writeWarmRecord({ gitDir }: Folder, record: WarmRecord): Promise<void> {
  return writeAtomically(join(gitDir, 'warm.json'), JSON.stringify({ version: FORMAT.version, ...record }));
}
