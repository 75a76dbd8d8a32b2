import type { TasksReport } from '@tasuki/pipeline-runner';
import type { InPlaceTarget, RunMode } from '@tasuki/run-options';
import { refuseUnknownOptions } from '@tasuki/run-system';
import {
  previewInPlace as previewWork,
  runInPlace as runWork,
  type PlannedTask,
} from '@tasuki/schedule-runner';
import * as z from 'zod';
import { inTurn } from '../running/in-turn.ts';
import { modeOf, parseOptions, RUN_KEYS, type WorkOptions } from '../running/options.ts';
import { wherePlaced } from '../running/placement.ts';
import { withRunnerOptions } from '../running/runner-options.ts';

export interface RunInPlaceOptions extends WorkOptions {
  /** What `name` is: a task's id, a catalog's entry or a plan's path. Default: `task`. */
  source?: InPlaceTarget['source'];
  /** Records the task's claim and its end. */
  trackState?: boolean;
  /** Moves a generated plan to `plans/done` once it has succeeded. */
  archive?: boolean;
}

const targetSchema = z.object({
  source: z.enum(['task', 'deliverable', 'plan']).default('task'),
  trackState: z.boolean().default(false),
  archive: z.boolean().default(false),
});

/** Runs one piece of work in the user's own checkout, and commits nothing. */
export async function runInPlace(name: string, options: RunInPlaceOptions = {}): Promise<TasksReport> {
  const mode = modeFor(name, options);
  return inTurn(mode.target, options, (project) =>
    withRunnerOptions(project, options, (shared) => runWork(project, mode, shared)),
  );
}

/** What `runInPlace` would do. */
export async function previewInPlace(name: string, options: RunInPlaceOptions = {}): Promise<PlannedTask> {
  const mode = modeFor(name, options);
  return wherePlaced({ target: mode.target, dryRun: true }, options, (project) => previewWork(project, mode));
}

function modeFor(name: string, options: RunInPlaceOptions): RunMode<InPlaceTarget> {
  refuseUnknownOptions('runInPlace', options, { ...RUN_KEYS, source: true, trackState: true, archive: true });
  return modeOf({ kind: 'in-place', name, ...parseOptions(targetSchema, options) }, options);
}
