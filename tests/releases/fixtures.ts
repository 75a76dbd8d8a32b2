import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { FileTree } from '@tasuki/test-kit';
import { parse } from 'yaml';
import type { Snapshot } from './snapshot.ts';
import type { OpenLaunch } from './workers.ts';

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
  /** The ids of the register's items that must then be in review. */
  inReview?: string[];
  /** The state that each run of a job must then have. */
  jobRuns?: Record<string, string>;
  /** Files that the checkout must then hold. */
  written?: FileTree;
  /** What the Temporal server held. */
  launches?: OpenLaunch[];
}

export const fixtureNames = readdirSync(FIXTURES, { recursive: true, encoding: 'utf8' }).filter((name) =>
  name.endsWith('.yaml'),
);

/** Their names say so, because these need a Temporal server and run with its tests. */
export const isOnWorkers = (name: string) => name.includes('/workers-');

export function readFixture(name: string): Fixture {
  return parse(readFileSync(join(FIXTURES, name), 'utf8'));
}
