import { join } from 'node:path';
import { TasukiError } from '@tasuki/run-contracts';
import type { Project, RegisterSettings } from '@tasuki/run-options';

export interface RegisterFormat extends RegisterSettings {
  /** Holds the index and the grouped views. */
  viewsDir: string;
  /** The front-matter key that an item's fields are under. */
  itemKey: string;
}

export function formatOf({ register, records }: Project): RegisterFormat {
  if (!register) {
    throw new TasukiError('invalid_config', 'the project has no register', {
      hint: 'Set project_register_path in its config.',
    });
  }
  return { ...register, viewsDir: join(register.dir, 'generated'), itemKey: records.frontmatterKey };
}
