import { fileURLToPath } from 'node:url';
import type { Snapshot } from './snapshot.ts';

/** It has a folder for each release. */
export const FIXTURES = fileURLToPath(new URL('fixtures', import.meta.url));

/** What a release left on disk, and what any later one must make of it. */
export interface Fixture extends Snapshot {
  /** These take the work to its end. */
  commands: string[][];
  /** The prompts and programs that had not finished, sorted. Nothing else may run. */
  left: string[];
  /** A workflow's result. */
  result?: unknown;
  /** The tasks that must then have landed, once each. */
  landed?: string[];
}
